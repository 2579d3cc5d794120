package io.cairn.lineage.resolve;

import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves a PIVOT or UNPIVOT over the sources of a scope. */
final class Reshaper {
    private final Resolver resolver;
    private final Scope input;
    private final Evaluator evaluator;
    private Relation kept;

    Reshaper(Resolver resolver, Scope input) {
        this.resolver = resolver;
        this.input = input;
        this.evaluator = new Evaluator(resolver, input, Aliases.LAST);
        this.kept = input.all();
    }

    Source pivot(FromItem.Pivot pivot) {
        for (Expression key : pivot.keys()) {
            evaluator.condition(key, IndirectColumn.Use.GROUP);
            consume(key);
        }
        List<Lineage> aggregates = new ArrayList<>();
        for (SelectItem aggregate : pivot.aggregates()) {
            aggregates.add(aggregated(aggregate));
            consume(aggregate.expression());
        }
        List<Slot> slots = new ArrayList<>(pivot.groups().isEmpty() ? kept.slots() : List.of());
        for (Expression group : pivot.groups()) {
            String name = group instanceof Expression.Column column ? column.lastName() : "_col_" + slots.size();
            slots.add(new Field(name, evaluator.value(group, null)));
        }
        slots.forEach(slot -> Evaluator.shape(input.indirect, slot.lineage(), IndirectColumn.Use.GROUP));
        pivot.outputs().forEach(output -> slots.add(new Field(output.aliases().get(0), aggregated(output))));
        Lineage anyAggregate = Lineage.union(aggregates);
        if (pivot.outputs().isEmpty()) {
            slots.add(Wildcard.of(anyAggregate));
        }
        return source(slots, anyAggregate);
    }

    Source unpivot(FromItem.Unpivot unpivot) {
        List<List<Lineage>> values = new ArrayList<>();
        unpivot.valueColumns().forEach(name -> values.add(new ArrayList<>()));
        List<Lineage> all = new ArrayList<>();
        for (List<Expression> set : unpivot.sets()) {
            for (int index = 0; index < Math.min(set.size(), values.size()); index++) {
                Lineage value = evaluator.value(set.get(index), null);
                values.get(index).add(value);
                all.add(value);
                consume(set.get(index));
            }
        }
        List<Slot> slots = new ArrayList<>(kept.slots());
        int firstValue = slots.size();
        for (int index = 0; index < values.size(); index++) {
            slots.add(new Field(unpivot.valueColumns().get(index), Lineage.union(values.get(index))));
        }
        Field label = new Field(unpivot.nameColumn(), Lineage.union(all).through(Effect.MASK));
        slots.add(resolver.has(Feature.UNPIVOT_NAME_LAST) ? slots.size() : firstValue, label);
        return source(slots, null);
    }

    private Lineage aggregated(SelectItem item) {
        return evaluator.value(new Expression.Operation(Effect.AGGREGATE, List.of(item.expression())), item.span());
    }

    /** Takes the columns that an expression uses out of those that pass through. */
    private void consume(Expression expression) {
        if (expression instanceof Expression.Column column) {
            kept = kept.without(column.lastName());
        } else if (expression instanceof Expression.Operation operation) {
            operation.operands().forEach(this::consume);
        } else if (expression instanceof Expression.Equality equality) {
            consume(equality.left());
            consume(equality.right());
        } else if (expression instanceof Expression.Star star) {
            for (Slot slot :
                    new StarExpander(resolver, input, evaluator).expand(star).slots()) {
                kept = slot instanceof Field field ? kept.without(field.name()) : kept;
            }
        }
    }

    /** Without an alias of its own, the result still answers to its input's name. */
    private Source source(List<Slot> slots, @Nullable Lineage lastResort) {
        List<String> names = input.sources.size() == 1 ? input.sources.get(0).names() : List.of();
        return new Source(names, false, new Relation(slots, input.indirect, lastResort), null, null);
    }
}
