package io.cairn.lineage.resolve;

import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;

/** Resolves a WITH list. A recursive CTE is resolved again and again, until it learns nothing new. */
final class CommonTableResolver {
    private final Resolver resolver;
    private final Scope scope;

    CommonTableResolver(Resolver resolver, Scope outer) {
        this.resolver = resolver;
        this.scope = new Scope(outer);
    }

    Relation resolve(Query.With with) {
        boolean recursive = with.recursive() || resolver.has(Feature.IMPLICIT_RECURSION);
        for (Query.CommonTable table : with.tables()) {
            String key = resolver.key(table.name());
            Relation relation = recursive && table.query() instanceof Query.SetOperation union
                    ? recursive(table, key, union)
                    : finish(table, resolver.query(table.query(), scope));
            scope.commonTables.put(key, relation);
        }
        return resolver.query(with.body(), scope);
    }

    private Relation recursive(Query.CommonTable table, String key, Query.SetOperation union) {
        Relation anchor = resolver.query(union.first(), scope);
        Relation current = finish(table, anchor);
        while (true) {
            Scope round = new Scope(scope);
            round.commonTables.put(key, current);
            Relation next = finish(table, resolver.combine(anchor, union.rest(), round));
            if (!round.wasCommonTableUsed() || next.extent() <= current.extent()) {
                return next;
            }
            current = next;
        }
    }

    private Relation finish(Query.CommonTable table, Relation rows) {
        Relation relation = rows.renamed(table.columns());
        if (table.added().isEmpty()) {
            return relation;
        }
        Scope own = new Scope(null);
        own.add(Source.unnamed(relation));
        List<Slot> slots = new ArrayList<>(relation.slots());
        for (SelectItem added : table.added()) {
            slots.add(new Field(
                    added.aliases().get(0),
                    new Evaluator(resolver, own, Aliases.LAST).value(added.expression(), null)));
        }
        return relation.with(slots);
    }
}
