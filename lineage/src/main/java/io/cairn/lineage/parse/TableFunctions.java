package io.cairn.lineage.parse;

import io.cairn.core.NameCase;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads a function in FROM. Every column that it yields comes from its arguments. */
final class TableFunctions {
    private static final Map<String, List<String>> COLUMNS = Map.ofEntries(
            Map.entry("FLATTEN", List.of("seq", "key", "path", "index", "value", "this")),
            Map.entry("SPLIT_TO_TABLE", List.of("seq", "index", "value")),
            Map.entry("STRTOK_SPLIT_TO_TABLE", List.of("seq", "index", "value")),
            Map.entry("STRING_SPLIT", List.of("value")),
            Map.entry("OPENJSON", List.of("key", "value", "type")),
            Map.entry("JSON_EACH", List.of("key", "value")),
            Map.entry("JSONB_EACH", List.of("key", "value")),
            Map.entry("JSON_EACH_TEXT", List.of("key", "value")),
            Map.entry("JSONB_EACH_TEXT", List.of("key", "value")),
            Map.entry("JSON_ARRAY_ELEMENTS", List.of("value")),
            Map.entry("JSONB_ARRAY_ELEMENTS", List.of("value")),
            Map.entry("JSON_ARRAY_ELEMENTS_TEXT", List.of("value")),
            Map.entry("JSONB_ARRAY_ELEMENTS_TEXT", List.of("value")),
            Map.entry("VARIANT_EXPLODE", List.of("pos", "key", "value")),
            Map.entry("POSEXPLODE", List.of("pos", "col")),
            Map.entry("POSEXPLODE_OUTER", List.of("pos", "col")),
            Map.entry("EXPLODE", List.of("col")),
            Map.entry("EXPLODE_OUTER", List.of("col")),
            Map.entry("GENERATOR", List.of()));
    private static final Set<String> DEFINE_COLUMNS = Words.of("JSON_TABLE XMLTABLE");
    /** These name the table that they read in their first argument. */
    private static final Set<String> READ_TABLE = Words.of("TABLE_CHANGES QUERY_TABLE");

    private TableFunctions() {}

    static FromItem read(Cursor cursor, Parsing parsing) {
        if (cursor.accept("ROWS", "FROM")) {
            List<Expression> calls = new ArrayList<>();
            cursor.group().split().forEach(call -> calls.add(parsing.expression(call.until("AS"))));
            return positional(calls, cursor);
        }
        int start = cursor.position();
        String name = NameCase.UPPER.fold(Names.table(cursor).simpleName(), false);
        Cursor arguments = cursor.group();
        if (READ_TABLE.contains(name)) {
            return new FromItem.Table(Names.inString(arguments.until(",")), false);
        }
        if (DEFINE_COLUMNS.contains(name)) {
            Expression document = document(name, arguments.until("COLUMNS"), parsing);
            arguments.expect("COLUMNS");
            return declared(document, arguments.at("(") ? arguments.group() : arguments);
        }
        if (name.equals("UNNEST") && arguments.contains(",")) {
            return positional(parsing.expressions(arguments), cursor);
        }
        Expression values =
                name.equals("NODES") ? parsing.expression(cursor.since(start)) : arguments(name, arguments, parsing);
        if (cursor.accept("OVER")) {
            values = new Expression.Operation(Effect.TRANSFORM, List.of(values, Keys.window(cursor, parsing)));
        }
        if (cursor.at("WITH", "(")) {
            cursor.advance(1);
            return declared(values, cursor.group());
        }
        List<SelectItem> columns = new ArrayList<>();
        for (String column : COLUMNS.getOrDefault(name, List.of())) {
            columns.add(column(values, cursor.dialect().nameCase().fold(column, false)));
        }
        // A map explodes to other columns than an array, and SQLite's json_each has more than PostgreSQL's.
        boolean open = !COLUMNS.containsKey(name)
                || name.contains("EXPLODE")
                || (name.equals("JSON_EACH") && cursor.dialect() != Dialect.POSTGRES);
        return numbered(new FromItem.TableFunction(values, columns, open), cursor);
    }

    /** One column that numbers the rows. */
    static FromItem counter(String name) {
        return new FromItem.TableFunction(Expression.CONSTANT, List.of(column(Expression.CONSTANT, name)), false);
    }

    private static Expression arguments(String function, Cursor list, Parsing parsing) {
        List<Expression> values = new ArrayList<>();
        if (QueryReader.isQuery(list) && !list.at("TABLE")) {
            values.add(new Expression.Subquery(parsing.query(list), Expression.Subquery.ALL_COLUMNS));
        }
        for (Cursor argument : list.split()) {
            if (argument.peek(1).is("=>")
                    || argument.peek(1).is(":=")
                    || argument.peek(1).is("=")) {
                argument.advance(2);
            }
            if (argument.accept("TABLE")) {
                FromItem table = new TableReader(parsing)
                        .read(argument.until(at -> at.peek(1).is("BY") || at.at("WITH")));
                values.add(new Expression.Subquery(Query.Select.allOf(table), Expression.Subquery.ALL_COLUMNS));
            } else if (!argument.at("MODEL") && !argument.at("BULK")) {
                values.add(parsing.expression(argument));
            }
        }
        return new Expression.Operation(Effect.TRANSFORM, values, function.toLowerCase(Locale.ROOT));
    }

    private static Expression document(String function, Cursor arguments, Parsing parsing) {
        if (function.equals("XMLTABLE") && arguments.seek("PASSING") && arguments.accept("BY")) {
            arguments.advance(1);
        }
        return parsing.expression(arguments.untilAny(Set.of(",", "BY", "FORMAT")));
    }

    /** A function that yields one column for each argument. */
    private static FromItem positional(List<Expression> arguments, Cursor cursor) {
        List<SelectItem> columns =
                arguments.stream().map(argument -> column(argument, "unnest")).toList();
        Expression all = new Expression.Operation(Effect.TRANSFORM, arguments);
        return numbered(new FromItem.TableFunction(all, columns, true), cursor);
    }

    private static FromItem numbered(FromItem.TableFunction function, Cursor cursor) {
        if (!cursor.accept("WITH", "ORDINALITY")) {
            return function;
        }
        return new FromItem.TableFunction(function.arguments(), function.columns(), function.open(), true);
    }

    private static FromItem declared(Expression document, Cursor definitions) {
        List<SelectItem> columns = new ArrayList<>();
        addDeclared(document, definitions, columns);
        return new FromItem.TableFunction(document, columns, false);
    }

    private static void addDeclared(Expression document, Cursor definitions, List<SelectItem> columns) {
        for (Cursor definition : definitions.split()) {
            if (definition.at("NESTED") && definition.seek("COLUMNS")) {
                addDeclared(document, definition.group(), columns);
            } else {
                String name = definition.name();
                columns.add(column(definition.at("FOR", "ORDINALITY") ? Expression.CONSTANT : document, name));
            }
        }
    }

    private static SelectItem column(Expression value, String name) {
        return new SelectItem(value, List.of(name), null);
    }
}
