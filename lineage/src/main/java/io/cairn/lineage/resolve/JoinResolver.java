package io.cairn.lineage.resolve;

import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.TableName;
import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import java.util.ArrayList;
import java.util.List;

/** Fills a scope from a FROM clause. Each entry sees those before it, as if it were LATERAL. */
final class JoinResolver {
    private final Resolver resolver;
    private final Scope scope;

    JoinResolver(Resolver resolver, Scope scope) {
        this.resolver = resolver;
        this.scope = scope;
    }

    void addAll(List<Join> joins) {
        int first = scope.visible.size();
        for (Join join : joins) {
            int boundary = scope.visible.size();
            add(join.item());
            boundary = Math.min(boundary, scope.visible.size() - 1);
            if (boundary > first) {
                merge(join, first, boundary);
            }
            for (Expression condition : join.on()) {
                new Evaluator(resolver, scope, Aliases.LAST).condition(condition, IndirectColumn.Use.JOIN);
            }
            if (join.side() == Join.Side.SEMI) {
                scope.hideFrom(boundary);
            }
        }
    }

    private void add(FromItem item) {
        if (item instanceof FromItem.Nested nested) {
            addAll(nested.joins());
        } else {
            scope.add(source(item));
        }
    }

    Source source(FromItem item) {
        if (item instanceof FromItem.Table table) {
            return table(table);
        } else if (item instanceof FromItem.Aliased aliased) {
            return aliased(aliased);
        } else if (item instanceof FromItem.Derived derived) {
            return Source.unnamed(resolver.query(derived.query(), scope));
        } else if (item instanceof FromItem.TableFunction function) {
            return new TableValues(resolver, scope).source(function, null, List.of());
        } else if (item instanceof FromItem.Pivot pivot) {
            return new Reshaper(resolver, input(pivot.input())).pivot(pivot);
        } else if (item instanceof FromItem.Unpivot unpivot) {
            return new Reshaper(resolver, input(unpivot.input())).unpivot(unpivot);
        } else if (item instanceof FromItem.Inserted) {
            return Source.unnamed(resolver.insertedRows());
        }
        return Source.unnamed(input(item).all());
    }

    /** A scope that holds only this item. */
    private Scope input(FromItem item) {
        Scope inner = new Scope(scope);
        if (item instanceof FromItem.Preceding) {
            scope.moveSourcesTo(inner);
        } else {
            new JoinResolver(resolver, inner).add(item);
        }
        return inner;
    }

    private Source table(FromItem.Table table) {
        List<String> parts = table.name().parts();
        Relation commonTable = parts.size() == 1 ? scope.commonTable(resolver.key(parts.get(0))) : null;
        if (commonTable != null) {
            return new Source(parts, false, commonTable, null, null);
        }
        if (parts.size() == 1 && resolver.has(Feature.TRIGGER_TABLES) && resolver.isVariable(parts.get(0))) {
            return new Source(parts, false, Relation.UNKNOWN, null, null);
        }
        if (isPath(table)) {
            return new TableValues(resolver, scope).source(unnesting(table), null, List.of());
        }
        KnownTable known = resolver.findings.lookUp(table.name(), Lookup.Purpose.USE);
        if (!table.isTarget()) {
            resolver.findings.reads.add(known.name());
        }
        boolean sameName =
                known.name().simpleName().equalsIgnoreCase(table.name().simpleName());
        boolean fuller = sameName && known.name().parts().size() >= parts.size();
        return new Source(fuller ? known.name().parts() : parts, false, resolver.relationOf(known), known.name(), null);
    }

    /** Whether a dotted name starts with a source, so that it names a column and not a table. */
    private boolean isPath(FromItem.Table table) {
        List<String> parts = table.name().parts();
        if (parts.size() == 1 || !resolver.has(Feature.PATHS_IN_FROM)) {
            return false;
        }
        Source owner = scope.source(parts.subList(0, 1));
        // In "FROM sales.sales JOIN sales.stores", the second "sales" is the schema again.
        return owner != null
                && owner.names().stream().filter(parts.get(0)::equalsIgnoreCase).count() == 1;
    }

    private static FromItem.TableFunction unnesting(FromItem.Table path) {
        Expression array = new Expression.Column(path.name().parts());
        return new FromItem.TableFunction(
                new Expression.Operation(Effect.TRANSFORM, List.of(array), "unnest"), List.of(), true);
    }

    private Source aliased(FromItem.Aliased aliased) {
        FromItem item =
                aliased.item() instanceof FromItem.Table table && isPath(table) ? unnesting(table) : aliased.item();
        if (item instanceof FromItem.TableFunction function) {
            return new TableValues(resolver, scope).source(function, aliased.alias(), aliased.columns());
        }
        Source inner = source(item);
        List<String> names = aliased.alias() == null ? inner.names() : List.of(aliased.alias());
        TableName table = aliased.columns().isEmpty() ? inner.table() : null;
        return new Source(names, true, inner.relation().renamed(aliased.columns()), table, inner.value());
    }

    /** Makes one column of each pair that USING or NATURAL joins on, and puts these first. */
    private void merge(Join join, int first, int boundary) {
        if (!join.natural() && join.using().isEmpty()) {
            return;
        }
        List<Relation> left = scope.visible.subList(first, boundary);
        List<Relation> right = scope.visible.subList(boundary, scope.visible.size());
        List<Slot> merged = new ArrayList<>();
        for (String name : join.natural() ? sharedNames(left, right) : join.using()) {
            Lineage leftKey = key(left, name);
            Lineage rightKey = key(right, name);
            resolver.findings.join(leftKey, rightKey, true);
            if (join.side() != Join.Side.SEMI) {
                merged.add(new Field(name, mergedKey(join.side(), leftKey, rightKey)));
                scope.visible.subList(first, scope.visible.size()).replaceAll(relation -> relation.without(name));
            }
        }
        if (!merged.isEmpty()) {
            Relation leftmost = scope.visible.get(first);
            merged.addAll(leftmost.slots());
            scope.visible.set(first, leftmost.with(merged));
        }
    }

    private static Lineage mergedKey(Join.Side side, Lineage left, Lineage right) {
        return switch (side) {
            case LEFT, SEMI -> left;
            case RIGHT -> right;
            case INNER, FULL -> Lineage.union(List.of(left, right));
        };
    }

    private Lineage key(List<Relation> side, String name) {
        Lineage key = Scope.knownOrSupposed(side, name);
        if (key == null) {
            resolver.findings.report(Problem.UNKNOWN_COLUMN);
            return Lineage.NONE;
        }
        resolver.findings.read(key);
        Evaluator.shape(scope.indirect, key, IndirectColumn.Use.JOIN);
        return key;
    }

    private static List<String> sharedNames(List<Relation> left, List<Relation> right) {
        List<String> names = new ArrayList<>();
        for (Relation relation : left) {
            for (Slot slot : relation.slots()) {
                if (slot instanceof Field field && Scope.known(right, field.name()) != null) {
                    names.add(field.name());
                }
            }
        }
        return names;
    }
}
