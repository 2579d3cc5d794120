package io.cairn.lineage.parse;

import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Condition;
import io.cairn.lineage.tree.Condition.Clause;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.jspecify.annotations.Nullable;

/** Has JSqlParser read core SQL, and turns its tree into ours. The only class that knows JSqlParser. */
final class CoreParser {
    private final CoreSql core;
    private final CCJSqlParser parser;

    CoreParser(CoreSql core) {
        this.core = core;
        this.parser = new CCJSqlParser(new StringProvider(core.text()));
    }

    Expression expression() {
        return translate(parse(parser::Expression));
    }

    Query.Select select() {
        PlainSelect select = parse(parser::PlainSelect);
        List<SelectItem> items = new ArrayList<>();
        for (var item : select.getSelectItems()) {
            items.add(SelectItem.of(translate(item.getExpression())));
        }
        List<Join> from = new ArrayList<>();
        if (select.getFromItem() instanceof Table first) {
            from.add(Join.of(core.meaningOf(first.getName(), FromItem.class)));
        }
        orEmpty(select.getJoins()).forEach(join -> from.add(join(join)));
        return new Query.Select(items, from, conditions(select));
    }

    private <T> T parse(Production<T> production) {
        try {
            T tree = production.parse();
            // JSqlParser stops silently at what it cannot use.
            if (parser.getNextToken().kind != CCJSqlParserConstants.EOF) {
                throw new Unreadable();
            }
            return tree;
        } catch (ParseException rejected) {
            throw new Unreadable();
        }
    }

    private List<Condition> conditions(PlainSelect select) {
        List<Condition> conditions = new ArrayList<>();
        add(conditions, Clause.WHERE, select.getWhere());
        if (select.getGroupBy() != null) {
            for (Object key : select.getGroupBy().getGroupByExpressionList()) {
                add(conditions, Clause.GROUP_BY, key);
            }
        }
        add(conditions, Clause.HAVING, select.getHaving());
        add(conditions, Clause.HAVING, select.getQualify());
        for (OrderByElement key : orEmpty(select.getOrderByElements())) {
            add(conditions, Clause.ORDER_BY, key.getExpression());
        }
        return conditions;
    }

    private void add(List<Condition> conditions, Clause clause, @Nullable Object node) {
        if (node != null) {
            conditions.add(new Condition(clause, translate(node)));
        }
    }

    private Join join(net.sf.jsqlparser.statement.select.Join join) {
        List<String> using = orEmpty(join.getUsingColumns()).stream()
                .map(column -> core.meaningOf(column.getColumnName(), String.class))
                .toList();
        FromItem item = core.meaningOf(((Table) join.getFromItem()).getName(), FromItem.class);
        return new Join(item, side(join), join.isNatural(), using, translateAll(join.getOnExpressions()));
    }

    private static Join.Side side(net.sf.jsqlparser.statement.select.Join join) {
        if (join.isSemi()) {
            return Join.Side.SEMI;
        }
        if (join.isFull()) {
            return Join.Side.FULL;
        }
        return join.isLeft() ? Join.Side.LEFT : join.isRight() ? Join.Side.RIGHT : Join.Side.INNER;
    }

    private Expression translate(Object node) {
        if (node instanceof Column column) {
            return core.meaningOf(column.getColumnName(), Expression.class);
        } else if (node instanceof LongValue) {
            return Expression.CONSTANT;
        } else if (node instanceof EqualsTo equals) {
            return new Expression.Equality(
                    translate(equals.getLeftExpression()), translate(equals.getRightExpression()));
        } else if (node instanceof BinaryExpression binary) {
            return chain(binary);
        } else if (node instanceof Function call) {
            return core.meaningOf(call.getName(), Callee.class).apply(translateAll(call.getParameters()));
        } else if (node instanceof ExpressionList<?> list) {
            List<Expression> entries = translateAll(list);
            return entries.size() == 1 ? entries.get(0) : new Expression.Operation(Effect.TRANSFORM, entries);
        } else if (node instanceof CaseExpression choice) {
            return choice(choice);
        } else if (node instanceof CastExpression cast) {
            return unary(Effect.CAST, cast.getLeftExpression());
        } else if (node instanceof NotExpression not) {
            return unary(Effect.MASK, not.getExpression());
        } else if (node instanceof SignedExpression signed) {
            return unary(Effect.TRANSFORM, signed.getExpression());
        }
        throw new Unreadable();
    }

    /** Flattens a run of operators, which may be far too long to recurse into. */
    private Expression chain(BinaryExpression last) {
        boolean computes = last instanceof Addition;
        List<Expression> operands = new ArrayList<>();
        Object node = last;
        while (node instanceof BinaryExpression binary
                && !(node instanceof EqualsTo)
                && (node instanceof Addition) == computes) {
            operands.add(translate(binary.getRightExpression()));
            node = binary.getLeftExpression();
        }
        operands.add(translate(node));
        Collections.reverse(operands);
        return new Expression.Operation(computes ? Effect.TRANSFORM : Effect.MASK, operands);
    }

    private Expression choice(CaseExpression choice) {
        List<Expression> operands = new ArrayList<>();
        if (choice.getSwitchExpression() != null) {
            operands.add(unary(Effect.MASK, choice.getSwitchExpression()));
        }
        for (WhenClause branch : choice.getWhenClauses()) {
            operands.add(unary(Effect.MASK, branch.getWhenExpression()));
            operands.add(translate(branch.getThenExpression()));
        }
        if (choice.getElseExpression() != null) {
            operands.add(translate(choice.getElseExpression()));
        }
        return new Expression.Operation(Effect.TRANSFORM, operands, "case");
    }

    private Expression unary(Effect effect, Object operand) {
        return new Expression.Operation(effect, List.of(translate(operand)));
    }

    private List<Expression> translateAll(@Nullable Collection<?> nodes) {
        List<Expression> expressions = new ArrayList<>();
        for (Object node : orEmpty(nodes)) {
            expressions.add(translate(node));
        }
        return expressions;
    }

    private static <T> Collection<T> orEmpty(@Nullable Collection<T> nodes) {
        return nodes == null ? List.of() : nodes;
    }

    private interface Production<T> {
        T parse() throws ParseException;
    }
}
