package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the pipe syntax of BigQuery and Spark, in which each {@code |>} step is a query over the one before. */
final class Pipes {
    private final Parsing parsing;
    private List<Join> from = List.of();
    private List<Condition> conditions = new ArrayList<>();

    Pipes(Parsing parsing) {
        this.parsing = parsing;
    }

    Query read(Cursor range) {
        Cursor first = range.until("|>");
        if (first.at("FROM") && !first.contains("WHERE") && !first.contains("SELECT")) {
            from = parsing.from(first.following());
        } else {
            continueFrom(new FromItem.Derived(parsing.query(first)));
        }
        while (range.accept("|>")) {
            step(range.until("|>"));
        }
        return select(List.of(SelectItem.star()));
    }

    private void step(Cursor step) {
        Cursor operands = step.following();
        switch (step.peek().word()) {
            case "WHERE" -> conditions.add(new Condition(Clause.WHERE, parsing.expression(operands)));
            case "LIMIT", "OFFSET", "DISTINCT", "TABLESAMPLE" -> {}
            case "ORDER" ->
                Keys.sorted(operands.following())
                        .forEach(key -> conditions.add(new Condition(Clause.ORDER_BY, parsing.expression(key))));
            case "SELECT" -> {
                operands.accept("DISTINCT");
                project(parsing.items(operands.split()));
            }
            case "EXTEND" -> {
                List<SelectItem> items = new ArrayList<>(List.of(SelectItem.star()));
                items.addAll(parsing.items(operands.split()));
                project(items);
            }
            case "SET", "DROP", "RENAME" -> project(List.of(SelectItem.of(modifiedStar(step.peek(), operands))));
            case "AGGREGATE" -> aggregate(operands);
            case "AS" -> continueFrom(new FromItem.Aliased(all(), operands.name(), List.of()));
            case "PIVOT", "UNPIVOT" -> continueFrom(new TableReader(parsing).suffixes(all(), step));
            case "UNION", "INTERSECT", "EXCEPT" -> combine(step);
            default -> join(step);
        }
    }

    private Expression modifiedStar(Token verb, Cursor operands) {
        List<Expression.Column> dropped = new ArrayList<>();
        List<SelectItem> replaced = new ArrayList<>();
        Map<String, String> renamed = new LinkedHashMap<>();
        for (Cursor entry : operands.split()) {
            String name = entry.name();
            if (verb.is("DROP")) {
                dropped.add(Expression.Column.named(name));
            } else if (entry.accept("=")) {
                Span span = entry.span();
                replaced.add(new SelectItem(parsing.expression(entry), List.of(name), span));
            } else {
                entry.accept("AS");
                renamed.put(name, entry.name());
            }
        }
        return new Expression.Star(List.of(), dropped, replaced, renamed, null);
    }

    private void aggregate(Cursor operands) {
        List<SelectItem> aggregates = parsing.items(Keys.sorted(operands.until("GROUP")));
        operands.seek("BY");
        List<SelectItem> items = new ArrayList<>(parsing.items(Keys.sorted(operands)));
        items.forEach(key -> conditions.add(new Condition(Clause.GROUP_BY, key.expression())));
        items.addAll(aggregates);
        project(items);
    }

    private void combine(Cursor step) {
        boolean subtracts = step.at("EXCEPT");
        boolean byName = QueryReader.skipSetOperator(step);
        List<Query.Branch> branches = step.split().stream()
                .map(operand -> new Query.Branch(parsing.query(operand), subtracts, byName))
                .toList();
        continueFrom(new FromItem.Derived(new Query.SetOperation(select(List.of(SelectItem.star())), branches)));
    }

    private void join(Cursor step) {
        List<Join> joined = new ArrayList<>(from);
        CoreSelect core = new CoreSelect(parsing);
        core.items(List.of());
        core.joinsOnly(step);
        List<Join> added = core.parse().from();
        joined.addAll(added.subList(1, added.size()));
        from = joined;
    }

    private void project(List<SelectItem> items) {
        continueFrom(new FromItem.Derived(select(items)));
    }

    private FromItem all() {
        return new FromItem.Derived(select(List.of(SelectItem.star())));
    }

    private Query select(List<SelectItem> items) {
        return new Query.Select(items, from, conditions);
    }

    private void continueFrom(FromItem item) {
        from = List.of(Join.of(item));
        conditions = new ArrayList<>();
    }
}
