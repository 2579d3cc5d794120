package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads every form of INSERT. */
final class InsertReader {
    /** The name under which an upsert sees the row that it failed to insert. */
    static final String EXCLUDED = "excluded";

    private static final Set<String> MODIFIERS = Words.of("LOW_PRIORITY HIGH_PRIORITY DELAYED IGNORE");
    private static final Set<String> MULTI_TABLE_PARTS = Words.of("WHEN ELSE INTO");

    private final Parsing parsing;
    private final boolean nested;
    private boolean overwrites;

    InsertReader(Parsing parsing, boolean nested) {
        this.parsing = parsing;
        this.nested = nested;
    }

    SqlStatement read(Cursor cursor) {
        skipVerb(cursor);
        Query query;
        if ((cursor.at("ALL") || cursor.at("FIRST")) && cursor.peek(1).isIn(MULTI_TABLE_PARTS)) {
            query = multiTable(cursor.following());
        } else if (cursor.at("DIRECTORY") || cursor.at("LOCAL", "DIRECTORY")) {
            cursor.until(InsertReader::atSource);
            return SqlStatement.of(StatementKind.QUERY, parsing.query(cursor));
        } else {
            query = single(cursor, this::source);
        }
        return SqlStatement.of(StatementKind.INSERT, query, overwrites);
    }

    /** Hive's {@code FROM source INSERT INTO a SELECT ... INSERT INTO b SELECT ...}. */
    SqlStatement fromFirst(Cursor cursor) {
        cursor.advance(1);
        FromItem input = new FromItem.Nested(parsing.from(cursor.until("INSERT")));
        List<Query> writes = new ArrayList<>();
        while (!cursor.atEnd()) {
            skipVerb(cursor);
            writes.add(single(cursor.until("INSERT"), clauses -> new SelectReader(parsing).readOver(input, clauses)));
        }
        return SqlStatement.of(StatementKind.INSERT, new Query.Sequence(writes), overwrites);
    }

    private void skipVerb(Cursor cursor) {
        cursor.advance(1);
        if (cursor.accept("OR")) {
            cursor.advance(1);
        }
        cursor.skipAll(MODIFIERS);
        SelectReader.skipTop(cursor);
        overwrites |= cursor.accept("OVERWRITE");
        cursor.accept("WITH", "SCHEMA", "EVOLUTION");
        cursor.accept("INTO");
        if (!cursor.peek(1).is("(")) {
            cursor.accept("TABLE");
        }
    }

    private Query single(Cursor cursor, Function<Cursor, Query> sourceReader) {
        TableName table = Names.table(cursor);
        String alias = cursor.accept("AS") && !atSource(cursor) ? cursor.name() : null;
        ChangeTarget target = new ChangeTarget(table, alias, nested);
        List<String> columns = List.of();
        List<String> constants = new ArrayList<>();
        List<Query> steps = new ArrayList<>();
        boolean byName = false;
        while (!cursor.atEnd() && !atSource(cursor) && !cursor.at("SET")) {
            if (cursor.at("(")) {
                columns = Names.columns(cursor.group());
            } else if (cursor.accept("PARTITION")) {
                cursor.group().split().stream()
                        .filter(key -> key.contains("="))
                        .forEach(key -> constants.add(key.name()));
            } else if (cursor.accept("BY", "NAME")) {
                byName = true;
            } else if (cursor.at("OUTPUT")) {
                steps.add(target.returning(cursor.until(InsertReader::atSource), List.of(), parsing));
            } else if (cursor.at("REPLACE")) {
                cursor.until(at -> atSource(at) && !at.peek(-1).is("IN") && Keywords.endsOperand(at.peek(-1)));
            } else if (cursor.accept("WITH") || cursor.accept("OPTIONS")) {
                cursor.skip();
            } else if (!cursor.accept("DEFAULT")
                    && !cursor.accept("IF", "NOT", "EXISTS")
                    && !cursor.accept("BY", "POSITION")) {
                cursor.expect("OVERRIDING");
                cursor.advance(2);
            }
        }
        Cursor rows = cursor.until(at -> at.at("ON", "CONFLICT") || at.at("ON", "DUPLICATE") || at.at("RETURNING"));
        String rowAlias = rowAlias(rows.copy());
        Query source;
        if (rows.accept("SET")) {
            byName = true;
            source = new Query.Select(Assignments.items(rows.until("AS"), parsing), List.of(), List.of());
        } else {
            source = sourceReader.apply(rows);
        }
        Query onConflict = onConflict(cursor.until("RETURNING"), target, rowAlias, source);
        Query.Mode mode = byName ? Query.Mode.BY_NAME : Query.Mode.BY_POSITION;
        steps.add(0, new Query.Write(table, mode, columns, source, constants, onConflict));
        if (!cursor.atEnd()) {
            steps.add(target.returning(cursor, List.of(), parsing));
        }
        return new Query.Sequence(steps);
    }

    private Query source(Cursor rows) {
        if (rows.at("EXEC") || rows.at("EXECUTE")) {
            parsing.report(Problem.DYNAMIC_SQL);
            return Query.EMPTY;
        }
        if (rows.at("VALUES") || rows.at("VALUE")) {
            return rows.remaining() == 1 ? Query.EMPTY : parsing.query(rows.until("AS"));
        }
        return parsing.query(rows);
    }

    /** MySQL's {@code VALUES (...) AS new}. */
    private static String rowAlias(Cursor rows) {
        return (rows.at("VALUES") || rows.at("SET")) && rows.seek("AS") ? rows.name() : EXCLUDED;
    }

    private Query onConflict(Cursor clause, ChangeTarget target, String rowAlias, Query source) {
        if (!clause.seek("UPDATE")) {
            return Query.EMPTY;
        }
        clause.accept("SET");
        List<Join> from = new ArrayList<>(List.of(Join.of(target.item())));
        from.add(
                Join.of(new FromItem.Aliased(new FromItem.Inserted(), rowAlias, List.of()), Join.Side.SEMI, List.of()));
        if (clause.dialect() == Dialect.MYSQL && source instanceof Query.Select select) {
            select.from().forEach(join -> from.add(Join.of(join.item(), Join.Side.SEMI, List.of())));
        }
        List<SelectItem> items = Assignments.items(clause.until("WHERE"), parsing);
        List<Condition> conditions =
                clause.accept("WHERE") ? List.of(new Condition(Clause.WHERE, parsing.expression(clause))) : List.of();
        return new Query.Write(
                target.table(), Query.Mode.BY_NAME, List.of(), new Query.Select(items, from, conditions));
    }

    /** {@code INSERT ALL WHEN c THEN INTO a (x) VALUES (y) ELSE INTO b SELECT ...}. */
    private Query multiTable(Cursor cursor) {
        Cursor targets =
                cursor.until(at -> at.at("SELECT") || at.at("WITH") || (at.at("(") && QueryReader.isQuery(at)));
        List<Join> from = List.of(Join.of(new FromItem.Derived(parsing.query(cursor))));
        List<Query> writes = new ArrayList<>();
        List<Condition> tested = new ArrayList<>();
        List<Condition> conditions = List.of();
        while (!targets.atEnd()) {
            if (targets.accept("WHEN")) {
                conditions = List.of(new Condition(Clause.WHERE, parsing.expression(targets.until("THEN"))));
                tested.addAll(conditions);
                targets.expect("THEN");
            } else if (targets.accept("ELSE")) {
                conditions = tested;
            }
            targets.expect("INTO");
            TableName table = Names.table(targets);
            List<String> columns = Names.optionalColumns(targets);
            List<SelectItem> items =
                    targets.accept("VALUES") ? parsing.items(targets.group().split()) : List.of(SelectItem.star());
            writes.add(
                    new Query.Write(table, Query.Mode.BY_POSITION, columns, new Query.Select(items, from, conditions)));
        }
        return new Query.Sequence(writes);
    }

    private static boolean atSource(Cursor cursor) {
        return QueryReader.startsQuery(cursor)
                || cursor.at("VALUES")
                || cursor.at("VALUE", "(")
                || cursor.at("EXEC")
                || cursor.at("EXECUTE");
    }
}
