package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads sort keys and window specifications. */
final class Keys {
    private static final Set<String> DIRECTIONS = Words.of("ASC DESC USING");
    private static final Set<String> KEY_LISTS = Words.of("PARTITION ORDER DISTRIBUTE SORT CLUSTER");
    private static final Set<String> FRAMES = Words.of("ROWS RANGE GROUPS");

    private Keys() {}

    /** The expressions of an ORDER BY list, without their directions. */
    static List<Cursor> sorted(Cursor list) {
        List<Cursor> keys = new ArrayList<>();
        for (Cursor key : list.split()) {
            int start = key.position();
            key.skip();
            key.until(at -> (at.atAny(DIRECTIONS) || at.at("NULLS") || at.at("WITH")) && !Keywords.isForcedName(at));
            keys.add(key.since(start));
        }
        return keys;
    }

    /** Reads a window's name or its specification in parentheses, as one expression that masks its keys. */
    static Expression window(Cursor cursor, Parsing parsing) {
        if (!cursor.at("(")) {
            return new Expression.NamedWindow(cursor.name());
        }
        Cursor inside = cursor.group();
        List<Expression> keys = new ArrayList<>();
        if (!inside.atEnd() && !atKeyList(inside) && !atFrame(inside)) {
            keys.add(new Expression.NamedWindow(inside.name()));
        }
        while (atKeyList(inside)) {
            inside.advance(2);
            for (Cursor key : sorted(inside.until(at -> atKeyList(at) || atFrame(at)))) {
                keys.add(parsing.expression(key));
            }
        }
        if (!atFrame(inside)) {
            inside.expectEnd();
        }
        return new Expression.Operation(Effect.MASK, keys);
    }

    private static boolean atKeyList(Cursor cursor) {
        return cursor.atAny(KEY_LISTS) && cursor.peek(1).is("BY");
    }

    private static boolean atFrame(Cursor cursor) {
        Token before = cursor.peek(-1);
        return cursor.atAny(FRAMES) && (before.is("(") || Keywords.endsOperand(before)) && cursor.remaining() > 2;
    }
}
