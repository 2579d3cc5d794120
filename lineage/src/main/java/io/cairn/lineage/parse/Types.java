package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Skips type names, which never matter to lineage. */
final class Types {
    private static final Set<String> LATER_WORDS = Words.of("PRECISION VARYING UNSIGNED ARRAY");
    private static final Set<String> GENERIC = Words.of("ARRAY STRUCT MAP RANGE");

    private Types() {}

    static void skip(Cursor cursor) {
        boolean interval = cursor.at("INTERVAL");
        if (atGeneric(cursor)) {
            skipGeneric(cursor);
        } else {
            Names.path(cursor);
        }
        while (true) {
            if (cursor.at("(") || (cursor.at("[") && isDimension(cursor.inside()))) {
                cursor.skip();
            } else if (!cursor.acceptAny(LATER_WORDS) && !skipTimeZone(cursor) && !(interval && skipUnit(cursor))) {
                return;
            }
        }
    }

    static boolean atGeneric(Cursor cursor) {
        return cursor.atAny(GENERIC) && cursor.peek(1).is("<");
    }

    /** Skips {@code ARRAY<STRUCT<a INT>>}. */
    static void skipGeneric(Cursor cursor) {
        cursor.advance(2);
        int depth = 1;
        while (depth > 0 && !cursor.atEnd()) {
            depth += cursor.at("<") ? 1 : cursor.at(">") ? -1 : 0;
            cursor.skip();
        }
    }

    /** Cuts a list of {@code name type ...} at its commas, not counting those inside a generic type. */
    static List<Cursor> splitDefinitions(Cursor list) {
        List<Cursor> definitions = new ArrayList<>();
        while (!list.atEnd()) {
            int start = list.position();
            while (!list.atEnd() && !list.at(",")) {
                if (atGeneric(list)) {
                    skipGeneric(list);
                } else {
                    list.skip();
                }
            }
            definitions.add(list.since(start));
            list.advance(1);
        }
        return definitions;
    }

    static boolean skipTimeZone(Cursor cursor) {
        return cursor.accept("WITH", "TIME", "ZONE")
                || cursor.accept("WITHOUT", "TIME", "ZONE")
                || cursor.accept("WITH", "LOCAL", "TIME", "ZONE");
    }

    /** Skips {@code DAY} or {@code DAY(2) TO SECOND}. */
    static boolean skipUnit(Cursor cursor) {
        if (!cursor.acceptAny(Keywords.TIME_UNITS)) {
            return false;
        }
        cursor.skipParentheses();
        if (cursor.accept("TO")) {
            cursor.advance(1);
            cursor.skipParentheses();
        }
        return true;
    }

    private static boolean isDimension(Cursor inside) {
        return inside.atEnd() || (inside.remaining() == 1 && inside.peek().isLiteral());
    }
}
