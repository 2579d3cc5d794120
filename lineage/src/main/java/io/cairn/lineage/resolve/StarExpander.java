package io.cairn.lineage.resolve;

import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Lists the columns that a star stands for. */
final class StarExpander {
    private final Resolver resolver;
    private final Scope scope;
    private final Evaluator evaluator;

    StarExpander(Resolver resolver, Scope scope, Evaluator evaluator) {
        this.resolver = resolver;
        this.scope = scope;
        this.evaluator = evaluator;
    }

    Relation expand(Expression.Star star) {
        List<Slot> slots = new ArrayList<>();
        List<Lineage> lastResorts = new ArrayList<>();
        for (Relation covered : covered(star.qualifier())) {
            slots.addAll(withoutExcluded(covered, star).slots());
            if (covered.lastResort() != null) {
                lastResorts.add(covered.lastResort());
            }
        }
        Predicate<String> filter = star.filter();
        if (filter != null) {
            slots.removeIf(slot -> slot instanceof Field field && !filter.test(field.name()));
        }
        for (SelectItem replacement : star.replaced()) {
            Lineage value = evaluator.value(replacement.expression(), replacement.span());
            replacement.aliases().forEach(name -> change(slots, name, field -> new Field(field.name(), value)));
        }
        star.renamed().forEach((before, after) -> change(slots, before, field -> new Field(after, field.lineage())));
        slots.forEach(slot -> resolver.findings.read(slot.lineage()));
        return new Relation(slots, Set.of(), lastResorts.isEmpty() ? null : Lineage.union(lastResorts));
    }

    private List<Relation> covered(List<String> qualifier) {
        if (qualifier.isEmpty()) {
            return scope.visible;
        }
        Source source = scope.source(qualifier);
        boolean isStruct = source != null
                && source.relation().lastResort() != null
                && source.value() != null
                && resolver.has(Feature.STRUCTS);
        if (source != null && !isStruct) {
            return List.of(source.relation());
        }
        Lineage struct = evaluator.value(new Expression.Fields(new Expression.Column(qualifier)), null);
        return List.of(Relation.EMPTY.with(List.of(Wildcard.of(struct))));
    }

    private Relation withoutExcluded(Relation covered, Expression.Star star) {
        Relation kept = covered;
        for (Expression.Column excluded : star.excluded()) {
            List<String> qualifier = excluded.path().subList(0, excluded.path().size() - 1);
            Source owner = qualifier.isEmpty() ? null : scope.source(qualifier);
            // With any other qualifier it is a struct's field, and the column stays.
            if (qualifier.isEmpty() || (owner != null && owner.relation().equals(covered))) {
                kept = kept.without(excluded.lastName());
            }
        }
        return kept;
    }

    /** Changes the column of this name in place. If it is among unknown ones, it is taken out and put after them. */
    private static void change(List<Slot> slots, String name, UnaryOperator<Field> change) {
        for (int index = 0; index < slots.size(); index++) {
            if (slots.get(index) instanceof Field field && field.name().equalsIgnoreCase(name)) {
                slots.set(index, change.apply(field));
                return;
            }
        }
        Lineage supposed = Scope.supposed(List.of(Relation.EMPTY.with(slots)), name);
        if (supposed != null) {
            slots.replaceAll(slot -> slot instanceof Wildcard wildcard ? wildcard.without(name) : slot);
            slots.add(change.apply(new Field(name, supposed)));
        }
    }
}
