package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads {@code *} and its modifiers. */
final class Stars {
    private static final Set<String> EXCLUDING = Words.of("EXCLUDE EXCEPT");
    private static final Set<String> FILTERING = Words.of("ILIKE LIKE");

    private Stars() {}

    static boolean rewrite(Rewriter rewriter, Cursor cursor) {
        cursor.advance(1);
        // DuckDB unpacks with *COLUMNS(...).
        if (!cursor.at("COLUMNS") || !columnsFunction(rewriter, cursor)) {
            rewriter.core.standIn(modified(List.of(), cursor, rewriter.parsing));
        }
        return true;
    }

    /** DuckDB's {@code COLUMNS(*)} and {@code COLUMNS('pattern')}. */
    static boolean columnsFunction(Rewriter rewriter, Cursor cursor) {
        if (cursor.dialect() != Dialect.DUCKDB || !cursor.peek(1).is("(")) {
            return false;
        }
        cursor.advance(1);
        Cursor inside = cursor.group();
        if (inside.peek().isString()) {
            Predicate<String> filter = NamePatterns.regular(inside.literal());
            rewriter.core.standIn(new Expression.Star(List.of(), List.of(), List.of(), Map.of(), filter));
        } else if (inside.contains("*")) {
            rewriter.expression(inside);
        } else {
            throw new Unreadable(Problem.DYNAMIC_SQL);
        }
        return true;
    }

    /** Reads the modifiers after a star. */
    static Expression.Star modified(List<String> qualifier, Cursor cursor, Parsing parsing) {
        List<Expression.Column> excluded = new ArrayList<>();
        List<SelectItem> replaced = new ArrayList<>();
        Map<String, String> renamed = new LinkedHashMap<>();
        Predicate<String> filter = null;
        while (cursor.remaining() > 1) {
            if (cursor.acceptAny(EXCLUDING)) {
                Names.oneOrMore(cursor).forEach(name -> excluded.add(new Expression.Column(Names.path(name))));
            } else if (cursor.accept("REPLACE")) {
                replaced.addAll(parsing.items(aliasedEntries(cursor)));
            } else if (cursor.accept("RENAME")) {
                for (Cursor entry : aliasedEntries(cursor)) {
                    String before = new Expression.Column(Names.path(entry)).lastName();
                    entry.accept("AS");
                    renamed.put(before, entry.name());
                }
            } else if (cursor.acceptAny(FILTERING)) {
                filter = NamePatterns.like(cursor.literal());
            } else {
                break;
            }
        }
        return new Expression.Star(qualifier, excluded, replaced, renamed, filter);
    }

    private static List<Cursor> aliasedEntries(Cursor cursor) {
        if (cursor.at("(")) {
            return cursor.group().split();
        }
        int start = cursor.position();
        cursor.until("AS");
        cursor.advance(2);
        return List.of(cursor.since(start));
    }
}
