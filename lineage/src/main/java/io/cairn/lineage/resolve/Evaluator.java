package io.cairn.lineage.resolve;

import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.resolve.Binder.Aliases;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the sources of expressions in one scope. */
final class Evaluator {
    private final Resolver resolver;
    private final Scope scope;
    private final Binder binder;
    private final List<String> lambdaParameters = new ArrayList<>();
    private final Set<String> openWindows = new HashSet<>();
    private boolean findsJoins;

    Evaluator(Resolver resolver, Scope scope, Aliases aliases) {
        this.resolver = resolver;
        this.scope = scope;
        this.binder = new Binder(resolver, scope, aliases);
    }

    Lineage value(Expression expression, @Nullable Span span) {
        return sources(expression).toLineage(span);
    }

    Sources sources(Expression expression) {
        Sources sources = new Sources();
        collect(expression, Effect.NONE, sources);
        return sources;
    }

    /** Notes the columns of an expression as shaping the scope's rows. */
    void condition(Expression expression, IndirectColumn.Use use) {
        findsJoins = use == IndirectColumn.Use.JOIN || use == IndirectColumn.Use.FILTER;
        shape(scope.indirect, value(expression, null), use);
        findsJoins = false;
    }

    static void shape(Set<IndirectColumn> indirect, Lineage value, IndirectColumn.Use use) {
        value.sources().keySet().forEach(column -> indirect.add(new IndirectColumn(column, use)));
    }

    private void collect(Expression expression, Effect effect, Sources sources) {
        if (expression instanceof Expression.Column column) {
            sources.add(column(column), effect);
        } else if (expression instanceof Expression.Operation operation) {
            Effect combined = effect.then(operation.effect());
            sources.note(combined);
            for (Expression operand : operation.operands()) {
                collect(operand, combined, sources);
            }
        } else if (expression instanceof Expression.Equality equality) {
            equality(equality, effect.then(Effect.MASK), sources);
        } else if (expression instanceof Expression.Subquery subquery) {
            subquery(subquery, effect, sources);
        } else if (expression instanceof Expression.Exists exists) {
            exists(exists.query(), effect.then(Effect.MASK), sources);
        } else if (expression instanceof Expression.Lambda lambda) {
            lambdaParameters.addAll(lambda.parameters());
            collect(lambda.body(), effect, sources);
            lambdaParameters
                    .subList(lambdaParameters.size() - lambda.parameters().size(), lambdaParameters.size())
                    .clear();
        } else if (expression instanceof Expression.NamedWindow window) {
            namedWindow(Relation.key(window.name()), effect, sources);
        } else if (expression instanceof Expression.Receiver receiver
                && binder.isKnown(receiver.column().path())) {
            sources.add(column(receiver.column()), effect);
        } else if (expression instanceof Expression.Fields fields) {
            collect(fields.value(), effect.then(Effect.TRANSFORM), sources);
        } else if (expression instanceof Expression.Star star) {
            for (Slot slot :
                    new StarExpander(resolver, scope, this).expand(star).slots()) {
                sources.add(slot.lineage(), effect);
            }
        }
    }

    private Lineage column(Expression.Column column) {
        for (String parameter : lambdaParameters) {
            if (parameter.equalsIgnoreCase(column.path().get(0))) {
                return Lineage.NONE;
            }
        }
        Lineage lineage = binder.bind(column.path());
        resolver.findings.read(lineage);
        return lineage;
    }

    private void equality(Expression.Equality equality, Effect effect, Sources sources) {
        sources.note(effect);
        if (findsJoins
                && withoutCasts(equality.left()) instanceof Expression.Column left
                && withoutCasts(equality.right()) instanceof Expression.Column right) {
            Lineage leftValue = column(left);
            Lineage rightValue = column(right);
            sources.add(leftValue, effect);
            sources.add(rightValue, effect);
            boolean qualified = left.path().size() > 1 && right.path().size() > 1;
            boolean apart = qualified && !qualifier(left).equalsIgnoreCase(qualifier(right));
            resolver.findings.join(leftValue, rightValue, apart);
        } else {
            collect(equality.left(), effect, sources);
            collect(equality.right(), effect, sources);
        }
    }

    private static String qualifier(Expression.Column column) {
        return column.path().get(column.path().size() - 2);
    }

    static Expression withoutCasts(Expression expression) {
        Expression inner = expression;
        while (inner instanceof Expression.Operation cast
                && cast.effect() == Effect.CAST
                && !cast.operands().isEmpty()) {
            inner = cast.operands().get(0);
        }
        return inner;
    }

    private void subquery(Expression.Subquery subquery, Effect effect, Sources sources) {
        Relation relation = resolver.query(subquery.query(), scope);
        scope.indirect.addAll(relation.indirect());
        List<Lineage> values = relation.spread(subquery.column() + 1);
        for (int index = 0; index < values.size(); index++) {
            if (subquery.column() == Expression.Subquery.ALL_COLUMNS || subquery.column() == index) {
                sources.add(values.get(index), effect);
            }
        }
    }

    /** EXISTS does not look at the values, so a star in it stands for no column. */
    private void exists(Query query, Effect effect, Sources sources) {
        Query tested = query;
        if (query instanceof Query.Select select) {
            List<SelectItem> items = select.items().stream()
                    .filter(item -> !(item.expression() instanceof Expression.Star))
                    .toList();
            tested = new Query.Select(items, select.from(), select.conditions(), select.windows());
        }
        sources.note(effect);
        subquery(new Expression.Subquery(tested, Expression.Subquery.ALL_COLUMNS), effect, sources);
    }

    private void namedWindow(String key, Effect effect, Sources sources) {
        Expression definition = scope.windows.get(key);
        if (definition != null && openWindows.add(key)) {
            collect(definition, effect, sources);
            openWindows.remove(key);
        }
    }
}
