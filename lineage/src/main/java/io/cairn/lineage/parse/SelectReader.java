package io.cairn.lineage.parse;

import io.cairn.core.NameCase;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one SELECT block, taking out what JSqlParser has no syntax for. */
final class SelectReader {
    private static final Set<String> MODIFIERS = Words.of("""
            ALL DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT SQL_BUFFER_RESULT SQL_CACHE
            SQL_NO_CACHE SQL_CALC_FOUND_ROWS""");

    private final Parsing parsing;
    private final List<Condition> conditions = new ArrayList<>();
    private final List<Join> from = new ArrayList<>();

    SelectReader(Parsing parsing) {
        this.parsing = parsing;
    }

    /** Reads clauses that have no FROM of their own, over the given rows. */
    Query readOver(FromItem input, Cursor clauses) {
        from.add(Join.of(input));
        return read(clauses);
    }

    Query read(Cursor block) {
        Clauses clauses = new Clauses(block);
        clauses.get("INTO").ifPresent(parsing::noteInto);
        CoreSelect core = new CoreSelect(parsing);
        core.items(clauses.get("SELECT")
                .map(this::afterModifiers)
                .map(Cursor::split)
                .orElse(List.of()));
        clauses.get("FROM").ifPresent(core::from);
        clauses.get("WHERE").ifPresent(clause -> core.condition("WHERE", clause));
        clauses.get("GROUP").ifPresent(clause -> core.keys("GROUP BY", groupKeys(clause)));
        clauses.get("HAVING").ifPresent(clause -> core.condition("HAVING", clause));
        clauses.get("QUALIFY").ifPresent(clause -> core.condition("QUALIFY", clause));
        List<Cursor> sortKeys = new ArrayList<>();
        clauses.all("SORT").forEach(clause -> sortKeys.addAll(Keys.sorted(clause)));
        core.keys("ORDER BY", sortKeys);
        Query.Select select = core.parse();

        hierarchy(clauses);
        clauses.all("LIMIT").forEach(this::subqueriesOfLimit);
        conditions.addAll(select.conditions());
        from.addAll(select.from());
        List<SelectItem> items = clauses.get("SELECT").isPresent() ? select.items() : List.of(SelectItem.star());
        return new Query.Select(items, from, conditions, windows(clauses));
    }

    private Cursor afterModifiers(Cursor list) {
        list.skipAll(MODIFIERS);
        if (list.accept("DISTINCT", "ON")) {
            for (Cursor key : list.group().split()) {
                conditions.add(new Condition(Clause.GROUP_BY, parsing.expression(key)));
            }
        }
        list.accept("DISTINCT");
        list.skipAll(MODIFIERS);
        skipTop(list);
        list.accept("DISTINCT");
        if (!list.accept("AS", "STRUCT")) {
            list.accept("AS", "VALUE");
        }
        return list;
    }

    static void skipTop(Cursor cursor) {
        if (cursor.at("TOP") && (cursor.peek(1).isLiteral() || cursor.peek(1).is("("))) {
            cursor.advance(1);
            cursor.skip();
            cursor.accept("PERCENT");
            cursor.accept("WITH", "TIES");
        }
    }

    private static List<Cursor> groupKeys(Cursor clause) {
        clause.accept("DISTINCT");
        if (clause.remaining() > 1) {
            clause.accept("ALL");
        }
        // Hive lets GROUPING SETS follow the keys without a comma.
        List<Cursor> keys = new ArrayList<>(Keys.sorted(clause.until(at -> at.at("GROUPING", "SETS"))));
        keys.addAll(clause.split());
        return keys;
    }

    private void hierarchy(Clauses clauses) {
        for (Cursor start : clauses.all("START")) {
            start.expect("WITH");
            conditions.add(new Condition(Clause.WHERE, parsing.expression(start)));
        }
        for (Cursor connect : clauses.all("CONNECT")) {
            connect.accept("NOCYCLE");
            parsing.expressions(connect).forEach(link -> conditions.add(new Condition(Clause.ON, link)));
        }
    }

    private void subqueriesOfLimit(Cursor clause) {
        if (clause.at("(") && QueryReader.isQuery(clause.inside())) {
            conditions.add(new Condition(Clause.WHERE, Fallbacks.opaque(clause, parsing)));
        }
    }

    private Map<String, Expression> windows(Clauses clauses) {
        Map<String, Expression> windows = new HashMap<>();
        for (Cursor definition : clauses.get("WINDOW").map(Cursor::split).orElse(List.of())) {
            String name = definition.name();
            definition.expect("AS");
            windows.put(NameCase.INSENSITIVE.key(name), Keys.window(definition, parsing));
        }
        return windows;
    }
}
