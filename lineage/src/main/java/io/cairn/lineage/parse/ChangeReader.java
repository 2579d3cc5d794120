package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.parse.Assignments.Assignment;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Restates UPDATE and DELETE as a write of a SELECT over the target and its sources. */
final class ChangeReader {
    private static final Set<String> MODIFIERS = Words.of("LOW_PRIORITY QUICK IGNORE");
    private static final Set<String> CLAUSES = Words.of("SET FROM USING WHERE RETURNING");

    private final Parsing parsing;
    private final boolean nested;
    private final boolean isTransactSql;
    private final List<Join> from = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private @Nullable Cursor returning;

    ChangeReader(Parsing parsing, boolean nested, Dialect dialect) {
        this.isTransactSql = dialect == Dialect.TSQL;
        this.parsing = parsing;
        this.nested = nested;
    }

    SqlStatement update(Cursor cursor) {
        skipVerb(cursor);
        List<Join> named = parsing.from(cursor.until(at -> at.at("SET") || at.at("FROM")));
        clauses(cursor.until("SET"));
        cursor.expect("SET");
        List<Assignment> assignments = Assignments.read(cursor.until(ChangeReader::atClause), parsing);
        clauses(cursor);
        ChangeTarget first = place(named);
        Map<ChangeTarget, List<SelectItem>> itemsByTarget = new LinkedHashMap<>();
        for (Assignment assignment : assignments) {
            List<String> path = assignment.path();
            boolean mayChoose = named.size() > 1 && path.size() > 1;
            ChangeTarget target = mayChoose
                    ? claim(new TableName(path.subList(0, path.size() - 1))).orElse(first)
                    : first;
            String qualifier = target.qualifierOfFields(cursor.dialect());
            itemsByTarget.computeIfAbsent(target, unused -> new ArrayList<>()).add(assignment.item(qualifier));
        }
        if (itemsByTarget.isEmpty()) {
            itemsByTarget.put(first, List.of());
        }
        return statement(StatementKind.UPDATE, itemsByTarget);
    }

    SqlStatement delete(Cursor cursor) {
        skipVerb(cursor);
        cursor.accept("FROM");
        Cursor head = cursor.until(ChangeReader::atClause);
        boolean listsTargets = cursor.dialect() == Dialect.MYSQL && (cursor.at("FROM") || cursor.at("USING"));
        clauses(cursor);
        Map<ChangeTarget, List<SelectItem>> targets = new LinkedHashMap<>();
        if (listsTargets) {
            for (Cursor name : head.split()) {
                targets.put(claim(new TableName(Names.path(name))).orElseThrow(Unreadable::new), List.of());
            }
        } else {
            targets.put(place(parsing.from(head)), List.of());
        }
        return statement(StatementKind.DELETE, targets);
    }

    private static void skipVerb(Cursor cursor) {
        cursor.advance(1);
        if (cursor.accept("OR")) {
            cursor.advance(1);
        }
        cursor.skipAll(MODIFIERS);
        SelectReader.skipTop(cursor);
    }

    private void clauses(Cursor cursor) {
        while (!cursor.atEnd()) {
            int start = cursor.position();
            String keyword = cursor.next().word();
            Cursor body = cursor.until(ChangeReader::atClause);
            switch (keyword) {
                case "FROM", "USING" -> from.addAll(parsing.from(body));
                case "WHERE" -> {
                    if (!body.at("CURRENT", "OF")) {
                        conditions.add(new Condition(Clause.WHERE, parsing.expression(body)));
                    }
                }
                case "ORDER" ->
                    Keys.sorted(body.following())
                            .forEach(key -> conditions.add(new Condition(Clause.ORDER_BY, parsing.expression(key))));
                case "RETURNING", "OUTPUT" -> returning = cursor.since(start);
                default -> {}
            }
        }
    }

    /** Puts the references before SET among the sources, unless they only point at one, as T-SQL's do. */
    private ChangeTarget place(List<Join> named) {
        ChangeTarget first = ChangeTarget.of(named.get(0).item(), nested);
        if (named.size() == 1 && first.alias() == null) {
            Optional<ChangeTarget> pointedAt = claim(first.table());
            if (pointedAt.isPresent()) {
                return pointedAt.get();
            }
        }
        from.addAll(0, named);
        return first;
    }

    /** The source that a name refers to. */
    private Optional<ChangeTarget> claim(TableName name) {
        List<ChangeTarget> tables = new ArrayList<>();
        collectTables(from, tables);
        for (ChangeTarget table : tables) {
            boolean named = name.parts().size() == 1
                    ? table.qualifier().equalsIgnoreCase(name.simpleName())
                    : table.alias() == null && sameName(table.table(), name);
            if (named) {
                return Optional.of(table);
            }
        }
        return isTransactSql
                ? tables.stream().filter(table -> sameName(table.table(), name)).findFirst()
                : Optional.empty();
    }

    private static boolean sameName(TableName left, TableName right) {
        return left.toString().equalsIgnoreCase(right.toString());
    }

    private void collectTables(List<Join> joins, List<ChangeTarget> tables) {
        for (Join join : joins) {
            FromItem item = join.item();
            if (item instanceof FromItem.Nested group) {
                collectTables(group.joins(), tables);
            } else if (isTable(item)) {
                tables.add(ChangeTarget.of(item, nested));
            }
        }
    }

    private static boolean isTable(FromItem item) {
        return (item instanceof FromItem.Aliased aliased ? aliased.item() : item) instanceof FromItem.Table;
    }

    private SqlStatement statement(StatementKind kind, Map<ChangeTarget, List<SelectItem>> itemsByTarget) {
        List<Join> sources = markTargets(from, new HashSet<>(itemsByTarget.keySet()));
        List<Query> steps = new ArrayList<>();
        itemsByTarget.forEach((target, items) -> steps.add(new Query.Write(
                target.table(), Query.Mode.BY_NAME, List.of(), new Query.Select(items, sources, conditions))));
        if (returning != null) {
            ChangeTarget target = itemsByTarget.keySet().iterator().next();
            List<Join> others = sources.stream()
                    .filter(join -> !join.item().equals(target.item()))
                    .toList();
            steps.add(target.returning(returning, others, parsing));
        }
        return SqlStatement.of(kind, new Query.Sequence(steps));
    }

    private List<Join> markTargets(List<Join> joins, Set<ChangeTarget> unmarked) {
        List<Join> marked = new ArrayList<>();
        for (Join join : joins) {
            FromItem item = join.item();
            if (item instanceof FromItem.Nested group) {
                item = new FromItem.Nested(markTargets(group.joins(), unmarked));
            } else if (isTable(item) && unmarked.remove(ChangeTarget.of(item, nested))) {
                item = ChangeTarget.of(item, nested).item();
            }
            marked.add(new Join(item, join.side(), join.natural(), join.using(), join.on()));
        }
        return marked;
    }

    private static boolean atClause(Cursor cursor) {
        if (Keywords.isForcedName(cursor) || cursor.peek(-1).is("DISTINCT")) {
            return false;
        }
        if (cursor.at("USING", "(")) {
            // Not the USING of a join, which lists plain names.
            Cursor inside = cursor.following().inside();
            return QueryReader.isQuery(inside) || inside.contains("JOIN");
        }
        return cursor.atAny(CLAUSES)
                || Clauses.atTail(cursor)
                || (cursor.at("OUTPUT") && cursor.dialect() == Dialect.TSQL);
    }
}
