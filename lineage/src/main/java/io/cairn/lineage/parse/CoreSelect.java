package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;

/** Writes one SELECT block in core SQL, clause by clause in the standard order, and has JSqlParser read it. */
final class CoreSelect {
    private final CoreSql core = new CoreSql();
    private final Rewriter rewriter;
    private final List<SelectItem> labels = new ArrayList<>();

    CoreSelect(Parsing parsing) {
        this.rewriter = new Rewriter(parsing, core);
    }

    void items(List<Cursor> items) {
        // A leading constant keeps the list from being empty.
        core.write("SELECT 1");
        for (Cursor item : items) {
            core.write(",");
            item(item);
        }
    }

    void from(Cursor clause) {
        core.write("FROM");
        new JoinRewriter(rewriter).rewrite(clause);
    }

    /** Writes joins that continue a FROM clause which is not at hand. An empty first entry takes its place. */
    void joinsOnly(Cursor joins) {
        core.write("FROM");
        core.standIn(new FromItem.Derived(Query.EMPTY));
        new JoinRewriter(rewriter).rewriteJoins(joins);
    }

    void condition(String keyword, Cursor clause) {
        core.write(keyword);
        rewriter.whole(clause);
    }

    /** Writes a GROUP BY or ORDER BY list, in which a number or ALL refers to select items. */
    void keys(String keywords, List<Cursor> keys) {
        String before = keywords;
        for (Cursor key : keys) {
            core.write(before);
            before = ",";
            if (key.remaining() == 1 && key.peek().kind() == Token.Kind.NUMBER) {
                core.standIn(ordinal(key.literal()));
            } else if (key.remaining() == 1 && key.at("ALL")) {
                core.standIn(new Expression.AllItems());
            } else {
                rewriter.whole(key);
            }
        }
    }

    Query.Select parse() {
        Query.Select select = new CoreParser(core).select();
        List<SelectItem> items = new ArrayList<>(labels.size());
        for (SelectItem label : labels) {
            Expression expression = select.items().get(items.size() + 1).expression();
            items.add(new SelectItem(expression, label.aliases(), label.span()));
        }
        return new Query.Select(items, select.from(), select.conditions());
    }

    private static Expression ordinal(String number) {
        boolean isPlace = number.length() < 9 && number.chars().allMatch(Character::isDigit);
        return isPlace ? new Expression.Ordinal(Integer.parseInt(number)) : Expression.CONSTANT;
    }

    private void item(Cursor item) {
        List<String> leading = leadingAlias(item);
        int start = item.position();
        int index = labels.size();
        Cursor ending = item.copy();
        ending.until("AS");
        boolean named = ending.remaining() == 2 && ending.peek(1).isName();
        labels.add(new SelectItem(
                Expression.CONSTANT, named ? List.of(ending.following().name()) : leading, item.span()));
        rewriter.orOpaque(item, () -> {
            rewriter.expression(item);
            Span span = item.since(start).span();
            labels.set(
                    index, new SelectItem(Expression.CONSTANT, item.atEnd() ? leading : trailingAliases(item), span));
        });
    }

    /** T-SQL's {@code name = value} and DuckDB's {@code name: value}. */
    private static List<String> leadingAlias(Cursor item) {
        boolean assigns = item.dialect() == Dialect.TSQL && item.peek(1).is("=");
        if (assigns && item.peek().kind() == Token.Kind.VARIABLE) {
            item.advance(2);
            return List.of();
        }
        boolean labels =
                assigns || (item.dialect() == Dialect.DUCKDB && item.peek(1).is(":"));
        if (!labels || !(item.peek().isName() || item.peek().isString())) {
            return List.of();
        }
        String alias = item.name();
        item.advance(1);
        return List.of(alias);
    }

    private static List<String> trailingAliases(Cursor item) {
        item.accept("AS");
        List<String> aliases;
        if (item.at("(")) {
            aliases = Names.columns(item.group());
        } else {
            aliases = List.of(item.at("IDENTIFIER", "(") ? Names.table(item).simpleName() : item.name());
        }
        item.expectEnd();
        return aliases;
    }
}
