package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Restates MATCH_RECOGNIZE as a SELECT over its input, in which each pattern variable is a name for that input. */
final class RowPatterns {
    private static final Set<String> SECTIONS = Words.of("MEASURES PATTERN DEFINE SUBSET");
    private static final Set<String> SEMANTICS = Words.of("FINAL RUNNING");

    private RowPatterns() {}

    static FromItem read(FromItem input, Cursor cursor, Parsing parsing) {
        cursor.advance(1);
        Cursor inside = cursor.group();
        boolean keepsRows = inside.contains("ALL", "ROWS");
        List<SelectItem> items = new ArrayList<>(keepsRows ? List.of(SelectItem.star()) : List.of());
        List<Join> from = new ArrayList<>(List.of(Join.of(input)));
        List<Condition> conditions = new ArrayList<>();
        while (!inside.atEnd()) {
            String section = inside.next().word();
            inside.accept("BY");
            Cursor body = inside.until(RowPatterns::atSection);
            switch (section) {
                case "PARTITION" -> {
                    for (SelectItem key : parsing.items(body.split())) {
                        conditions.add(new Condition(Clause.GROUP_BY, key.expression()));
                        if (!keepsRows) {
                            items.add(key);
                        }
                    }
                }
                case "ORDER" ->
                    Keys.sorted(body)
                            .forEach(key -> conditions.add(new Condition(Clause.ORDER_BY, parsing.expression(key))));
                case "MEASURES" -> {
                    List<Cursor> measures = body.split();
                    measures.forEach(measure -> measure.skipAll(SEMANTICS));
                    items.addAll(parsing.items(measures));
                }
                case "PATTERN" ->
                    variables(body)
                            .forEach(name -> from.add(
                                    Join.of(new FromItem.Aliased(input, name, List.of()), Join.Side.SEMI, List.of())));
                case "DEFINE" -> {
                    for (Cursor definition : body.split()) {
                        definition.seek("AS");
                        conditions.add(new Condition(Clause.WHERE, parsing.expression(definition)));
                    }
                }
                default -> {}
            }
        }
        return new FromItem.Derived(new Query.Select(items, from, conditions));
    }

    private static Set<String> variables(Cursor pattern) {
        Set<String> names = new LinkedHashSet<>();
        while (!pattern.atEnd()) {
            if (pattern.peek().isName()) {
                names.add(pattern.name());
            } else {
                pattern.advance(1);
            }
        }
        return names;
    }

    private static boolean atSection(Cursor cursor) {
        return cursor.atAny(SECTIONS)
                || cursor.at("ORDER", "BY")
                || cursor.at("ONE", "ROW")
                || cursor.at("ALL", "ROWS")
                || cursor.at("AFTER", "MATCH");
    }
}
