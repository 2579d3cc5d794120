package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Unreadable;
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

/** Restates MERGE as one write for each WHEN clause. */
final class MergeReader {
    private final Parsing parsing;
    private final boolean nested;

    MergeReader(Parsing parsing, boolean nested) {
        this.parsing = parsing;
        this.nested = nested;
    }

    SqlStatement read(Cursor cursor) {
        cursor.advance(1);
        SelectReader.skipTop(cursor);
        cursor.accept("WITH", "SCHEMA", "EVOLUTION");
        cursor.accept("INTO");
        ChangeTarget target = ChangeTarget.of(new TableReader(parsing).read(cursor.until("USING")), nested);
        cursor.expect("USING");
        Cursor sourceAndCondition = cursor.until("WHEN");
        List<Join> sources = parsing.from(untilLastCondition(sourceAndCondition));
        FromItem source = sources.size() == 1 ? sources.get(0).item() : new FromItem.Nested(sources);
        Join match = sourceAndCondition.next().is("ON")
                ? Join.of(source, Join.Side.INNER, List.of(parsing.expression(sourceAndCondition)))
                : new Join(source, Join.Side.RIGHT, false, Names.columns(sourceAndCondition.group()), List.of());
        List<Join> both = List.of(Join.of(target.item()), match);

        List<Query> steps = new ArrayList<>(
                List.of(write(target, Query.Mode.BY_NAME, List.of(), new Query.Select(List.of(), both, List.of()))));
        while (cursor.accept("WHEN")) {
            steps.add(when(cursor.until(MergeReader::endsAction), target, source, both));
        }
        if (cursor.at("OUTPUT") || cursor.at("RETURNING")) {
            steps.add(target.returning(cursor.until("OPTION"), List.of(match), parsing));
        }
        return SqlStatement.of(StatementKind.MERGE, new Query.Sequence(steps));
    }

    /** Databricks' {@code APPLY CHANGES INTO target FROM source KEYS (k) ... COLUMNS * EXCEPT (c)}. */
    SqlStatement applyChanges(Cursor cursor) {
        cursor.seek("INTO");
        TableName target = Names.table(cursor);
        cursor.expect("FROM");
        List<Join> from = parsing.from(cursor.until("KEYS"));
        cursor.expect("KEYS");
        List<Condition> keys = parsing.expressions(cursor.group()).stream()
                .map(key -> new Condition(Clause.ON, key))
                .toList();
        List<SelectItem> items = List.of(SelectItem.star());
        if (cursor.seek("COLUMNS")) {
            Cursor columns = cursor.untilAny(Set.of("STORED", "TRACK"));
            items = parsing.items((columns.at("(") ? columns.group() : columns).split());
        }
        return SqlStatement.of(
                StatementKind.MERGE,
                new Query.Write(target, Query.Mode.BY_NAME, List.of(), new Query.Select(items, from, keys)));
    }

    /** The source may hold joins, so the merge's own condition is the last one. */
    private static Cursor untilLastCondition(Cursor range) {
        int last = -1;
        for (Cursor ahead = range.copy(); !ahead.atEnd(); ahead.skip()) {
            if ((ahead.at("ON") || ahead.at("USING")) && !Keywords.isForcedName(ahead)) {
                last = ahead.position();
            }
        }
        if (last < 0) {
            throw new Unreadable();
        }
        int stop = last;
        return range.until(at -> at.position() == stop);
    }

    private Query when(Cursor clause, ChangeTarget target, FromItem source, List<Join> both) {
        Cursor test = clause.until("THEN");
        clause.expect("THEN");
        boolean lacksSource = test.at("NOT", "MATCHED", "BY", "SOURCE");
        boolean lacksTarget = test.at("NOT") && !lacksSource;
        // A row that one side lacks cannot be named, which settles whose an unqualified column is.
        List<Join> from = both;
        if (lacksTarget || lacksSource) {
            from = List.of(
                    Join.of(lacksTarget ? source : target.item()),
                    Join.of(lacksTarget ? target.item() : source, Join.Side.SEMI, List.of()));
        }
        List<Condition> conditions = new ArrayList<>();
        if (test.seek("AND")) {
            conditions.add(new Condition(Clause.WHERE, parsing.expression(test)));
        }
        Cursor action = clause.until("WHERE");
        if (clause.accept("WHERE")) {
            conditions.add(new Condition(Clause.WHERE, parsing.expression(clause)));
        }
        boolean inserts = action.accept("INSERT");
        if (!inserts && !action.accept("UPDATE")) {
            return write(target, Query.Mode.BY_NAME, List.of(), new Query.Select(List.of(), from, conditions));
        }
        action.accept("SET");
        List<String> columns = inserts ? Names.optionalColumns(action) : List.of();
        if (action.atEnd() || action.at("*") || action.at("ROW") || action.at("ALL", "BY") || action.at("BY")) {
            boolean byName = action.at("*") || action.contains("NAME");
            List<SelectItem> star = action.at("*") ? parsing.items(List.of(action)) : List.of(SelectItem.star());
            Query rows = new Query.Select(
                    star, List.of(Join.of(source), Join.of(target.item(), Join.Side.SEMI, List.of())), List.of());
            Query filter = write(target, Query.Mode.BY_NAME, List.of(), new Query.Select(List.of(), from, conditions));
            return new Query.Sequence(List.of(
                    filter, write(target, byName ? Query.Mode.MATCHING_NAMES : Query.Mode.BY_POSITION, columns, rows)));
        }
        if (!inserts) {
            String qualifier = target.qualifierOfFields(action.dialect());
            List<SelectItem> items = Assignments.read(action, parsing).stream()
                    .map(assignment -> assignment.item(qualifier))
                    .toList();
            return write(target, Query.Mode.BY_NAME, List.of(), new Query.Select(items, from, conditions));
        }
        List<SelectItem> values = action.seek("VALUES") && action.at("(")
                ? parsing.items(action.group().split())
                : List.of();
        return write(target, Query.Mode.BY_POSITION, columns, new Query.Select(values, from, conditions));
    }

    private static Query write(ChangeTarget target, Query.Mode mode, List<String> columns, Query rows) {
        return new Query.Write(target.table(), mode, columns, rows);
    }

    private static boolean endsAction(Cursor cursor) {
        boolean transactSql = cursor.dialect() == Dialect.TSQL && (cursor.at("OUTPUT") || cursor.at("OPTION", "("));
        return (cursor.at("WHEN") || cursor.at("RETURNING") || transactSql) && !Keywords.isForcedName(cursor);
    }
}
