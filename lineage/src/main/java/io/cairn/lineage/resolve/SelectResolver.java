package io.cairn.lineage.resolve;

import io.cairn.lineage.ColumnName;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves one SELECT block. */
final class SelectResolver {
    private final Resolver resolver;
    private final Scope scope;
    private final Aliases lateralAliases;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Lineage> unaggregated = new ArrayList<>();
    private final Map<Integer, String> derivedNames = new LinkedHashMap<>();
    private @Nullable Lineage lastResort;

    SelectResolver(Resolver resolver, Scope outer) {
        this.resolver = resolver;
        this.scope = new Scope(outer);
        this.lateralAliases = resolver.has(Feature.LATERAL_ALIASES) ? Aliases.AFTER_KNOWN_COLUMNS : Aliases.LAST;
    }

    Relation resolve(Query.Select select) {
        new JoinResolver(resolver, scope).addAll(select.from());
        scope.windows = select.windows();
        Evaluator evaluator = new Evaluator(resolver, scope, lateralAliases);
        select.items().forEach(item -> add(item, evaluator));
        adoptDerivedNames();
        select.conditions().forEach(this::condition);
        resolver.findings.spend(slots.size() + scope.indirect.size());
        return new Relation(slots, scope.indirect, lastResort);
    }

    private void add(SelectItem item, Evaluator evaluator) {
        Expression expression = item.expression();
        if (expression instanceof Expression.Star star && item.aliases().isEmpty()) {
            Relation covered = new StarExpander(resolver, scope, evaluator).expand(star);
            slots.addAll(covered.slots());
            covered.slots().forEach(slot -> unaggregated.add(slot.lineage()));
            lastResort = covered.lastResort() == null ? lastResort : covered.lastResort();
            return;
        }
        Sources sources = evaluator.sources(expression);
        Lineage value = sources.toLineage(item.span());
        if (!sources.aggregates()) {
            unaggregated.add(value);
        }
        for (String alias : item.aliases()) {
            slots.add(new Field(alias, value));
            scope.aliases.put(Relation.key(alias), value);
        }
        if (item.aliases().isEmpty()) {
            addUnnamed(expression, value);
        }
    }

    private void addUnnamed(Expression expression, Lineage value) {
        if (expression instanceof Expression.Fields) {
            slots.add(Wildcard.of(value));
        } else if (expression instanceof Expression.Column column) {
            slots.add(new Field(spelling(column.lastName(), value), value));
        } else {
            String derived = derivedName(expression);
            if (derived != null) {
                derivedNames.put(slots.size(), derived);
            }
            slots.add(new Field("_col_" + slots.size(), value));
            if (expression instanceof Expression.Operation call && TableValues.yieldsColumns(call)) {
                lastResort = value;
            }
        }
    }

    /** A column that is selected by its name keeps its table's spelling. */
    private static String spelling(String written, Lineage value) {
        for (ColumnName source : value.sources().keySet()) {
            if (source.column().equalsIgnoreCase(written)) {
                return source.column();
            }
        }
        return written;
    }

    private @Nullable String derivedName(Expression expression) {
        Expression inner = Evaluator.withoutCasts(expression);
        if (inner instanceof Expression.Column column) {
            return column.lastName();
        }
        return resolver.has(Feature.CALLS_NAME_COLUMNS) && inner instanceof Expression.Operation call
                ? call.name()
                : null;
    }

    /** Names an unnamed item after its column or function, unless another item has that name. */
    private void adoptDerivedNames() {
        if (derivedNames.isEmpty()) {
            return;
        }
        Set<String> taken = new HashSet<>();
        slots.forEach(slot -> taken.add(slot instanceof Field field ? Relation.key(field.name()) : ""));
        derivedNames.forEach((position, name) -> {
            if (taken.add(Relation.key(name))) {
                slots.set(position, new Field(name, slots.get(position).lineage()));
            }
        });
    }

    private void condition(Condition condition) {
        IndirectColumn.Use use = condition.clause().use();
        Expression expression = condition.expression();
        if (expression instanceof Expression.Ordinal ordinal) {
            List<Lineage> values = Relation.EMPTY.with(slots).spread(Math.min(ordinal.place(), 1000) + slots.size());
            if (ordinal.place() >= 1 && ordinal.place() <= values.size()) {
                Evaluator.shape(scope.indirect, values.get(ordinal.place() - 1), use);
            }
        } else if (expression instanceof Expression.AllItems) {
            List<Lineage> keys = use == IndirectColumn.Use.GROUP
                    ? unaggregated
                    : slots.stream().map(Slot::lineage).toList();
            keys.forEach(key -> Evaluator.shape(scope.indirect, key, use));
        } else {
            new Evaluator(resolver, scope, aliasesIn(condition)).condition(expression, use);
        }
    }

    private Aliases aliasesIn(Condition condition) {
        return switch (condition.clause()) {
            case WHERE, ON -> lateralAliases;
            case GROUP_BY, HAVING -> Aliases.AFTER_KNOWN_COLUMNS;
            case ORDER_BY -> {
                if (!(condition.expression() instanceof Expression.Column column)
                        || column.path().size() > 1) {
                    yield Aliases.AFTER_KNOWN_COLUMNS;
                }
                // A bare sort key is first of all an output column, whether or not that was given an alias.
                Lineage output = Scope.known(List.of(Relation.EMPTY.with(slots)), column.lastName());
                if (output != null) {
                    scope.aliases.put(Relation.key(column.lastName()), output);
                }
                yield Aliases.FIRST;
            }
        };
    }
}
