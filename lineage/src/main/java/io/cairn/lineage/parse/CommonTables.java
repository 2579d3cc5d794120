package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads a WITH list. */
final class CommonTables {
    private CommonTables() {}

    /** Whether a list of CTEs starts here, after WITH, and not a table option such as WITH TAG. */
    static boolean at(Cursor cursor) {
        cursor.accept("RECURSIVE");
        cursor.advance(1);
        if (cursor.at("(") && cursor.atGroup() && QueryReader.isQuery(cursor.inside())) {
            return true;
        }
        cursor.skipParentheses();
        skipOptions(cursor);
        return cursor.accept("AS")
                && (cursor.at("MATERIALIZED") || cursor.at("NOT") || cursor.at("("))
                && !isTableOption(cursor);
    }

    private static boolean isTableOption(Cursor cursor) {
        return cursor.at("(") && cursor.following().atEnd();
    }

    /** Reads the list, and returns what puts it in front of a query. */
    static UnaryOperator<Query> read(Cursor cursor, Parsing parsing) {
        cursor.expect("WITH");
        boolean recursive = cursor.accept("RECURSIVE");
        List<Query.CommonTable> tables = new ArrayList<>();
        do {
            cursor.accept("RECURSIVE");
            tables.add(table(cursor, parsing));
        } while (cursor.accept(",") && !cursor.at("SELECT"));
        return body -> new Query.With(tables, recursive, body);
    }

    private static Query.CommonTable table(Cursor cursor, Parsing parsing) {
        String name = cursor.name();
        List<String> columns = Names.optionalColumns(cursor);
        skipOptions(cursor);
        cursor.accept("AS");
        cursor.accept("NOT");
        cursor.accept("MATERIALIZED");
        Query query = parsing.query(cursor.group());
        List<SelectItem> added = new ArrayList<>();
        while (cursor.at("SEARCH") || cursor.at("CYCLE")) {
            searchOrCycle(cursor, parsing, added);
        }
        return new Query.CommonTable(name, columns, query, added);
    }

    private static void skipOptions(Cursor cursor) {
        if (cursor.accept("USING", "KEY") || cursor.accept("MAX", "RECURSION", "LEVEL")) {
            cursor.skip();
        }
    }

    private static void searchOrCycle(Cursor cursor, Parsing parsing, List<SelectItem> added) {
        boolean cycle = cursor.next().is("CYCLE");
        if (!cycle) {
            cursor.seek("BY");
        }
        List<Expression> keys = parsing.expressions(cursor.until("SET"));
        Expression value = new Expression.Operation(Effect.TRANSFORM, keys);
        cursor.expect("SET");
        added.add(new SelectItem(value, List.of(cursor.name()), null));
        if (cycle && cursor.seek("USING")) {
            added.add(new SelectItem(value, List.of(cursor.name()), null));
        }
    }
}
