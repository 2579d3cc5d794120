package io.cairn.lineage.parse;

import io.cairn.lineage.script.Setting;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the readers share while they read one statement. */
final class Parsing {
    private final Setting setting;
    private final Map<Span, Query> subqueries = new HashMap<>();
    private @Nullable Problem problem;
    private @Nullable Cursor into;

    Parsing(Setting setting) {
        this.setting = setting;
    }

    Setting setting() {
        return setting;
    }

    /** Marks the answer as partial. The first reason stands. */
    void report(Problem found) {
        if (problem == null) {
            problem = found;
        }
    }

    @Nullable
    Problem problem() {
        return problem;
    }

    /** Notes the INTO clause of a SELECT, which concerns the whole statement. */
    void noteInto(Cursor clause) {
        into = clause;
    }

    Optional<Cursor> into() {
        return Optional.ofNullable(into);
    }

    /** Reads a query, or failing that its tables. Each range is read once, however often its context is retried. */
    Query query(Cursor range) {
        Span span = range.span();
        Query query = subqueries.get(span);
        if (query == null) {
            try {
                query = new QueryReader(this).read(range.copy());
            } catch (Unreadable unreadable) {
                report(Problem.QUERY_SYNTAX);
                query = Fallbacks.tablesOnly(range.copy());
            }
            subqueries.put(span, query);
        }
        range.rest();
        return query;
    }

    /** Reads a range as one expression, or failing that as an opaque one. */
    Expression expression(Cursor range) {
        CoreSql core = new CoreSql();
        new Rewriter(this, core).whole(range);
        return core.loneOperand().orElseGet(() -> new CoreParser(core).expression());
    }

    List<Expression> expressions(Cursor list) {
        return list.split().stream().map(this::expression).toList();
    }

    SelectItem item(Cursor range) {
        return items(List.of(range)).get(0);
    }

    List<SelectItem> items(List<Cursor> ranges) {
        CoreSelect select = new CoreSelect(this);
        select.items(ranges);
        return select.parse().items();
    }

    List<Join> from(Cursor clause) {
        CoreSelect select = new CoreSelect(this);
        select.items(List.of());
        select.from(clause);
        return select.parse().from();
    }
}
