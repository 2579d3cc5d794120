package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A SELECT block cut at its clause keywords. */
final class Clauses {
    private static final Set<String> LOCKS_AND_FORMATS = Words.of("UPDATE SHARE NO KEY READ XML JSON BROWSE");
    private static final Set<String> NOT_VALUES = Words.of("MATCH_CONDITION LEFT RIGHT INNER CROSS FULL ORDER GROUP");
    private static final Set<String> REPEATABLE = Words.of("LIMIT SORT");

    private final Map<String, List<Cursor>> byName = new HashMap<>();

    Clauses(Cursor block) {
        while (!block.atEnd()) {
            String name = nameAt(block);
            if (name == null || (byName.containsKey(name) && !REPEATABLE.contains(name))) {
                throw new Unreadable();
            }
            block.advance(1);
            block.accept("SIBLINGS");
            block.accept("BY");
            byName.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(block.until(at -> nameAt(at) != null));
        }
    }

    Optional<Cursor> get(String name) {
        return all(name).stream().findFirst();
    }

    List<Cursor> all(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** Whether ORDER BY, LIMIT or something else that may follow a set operation starts here. */
    static boolean atTail(Cursor cursor) {
        String name = nameAt(cursor);
        return name != null && REPEATABLE.contains(name);
    }

    /** The clause that starts here. All that sort are SORT, and all that lineage ignores are LIMIT. */
    private static @Nullable String nameAt(Cursor cursor) {
        Token next = cursor.peek(1);
        String word = cursor.peek().word();
        String name = switch (word) {
            case "SELECT", "WHERE", "HAVING", "INTO" -> word;
            case "PERFORM" -> cursor.position() == 0 ? "SELECT" : null;
            case "FROM" -> isPartOfExpression(cursor) ? null : word;
            case "GROUP", "CONNECT" -> next.is("BY") ? word : null;
            case "ORDER", "SORT", "CLUSTER", "DISTRIBUTE" -> next.is("BY") || next.is("SIBLINGS") ? "SORT" : null;
            case "START" -> next.is("WITH") ? word : null;
            case "WINDOW" -> next.isName() && cursor.peek(2).is("AS") ? word : null;
            case "QUALIFY" -> standsBetweenOperands(cursor) ? word : null;
            case "LIMIT", "OFFSET" -> standsBetweenOperands(cursor) ? "LIMIT" : null;
            case "FETCH" -> next.is("FIRST") || next.is("NEXT") || next.isLiteral() ? "LIMIT" : null;
            case "FOR" -> next.isIn(LOCKS_AND_FORMATS) ? "LIMIT" : null;
            case "OPTION" -> next.is("(") && standsBetweenOperands(cursor) ? "LIMIT" : null;
            case "LOCK" -> next.is("IN") && cursor.peek(2).is("SHARE") ? "LIMIT" : null;
            case "USING" -> next.is("SAMPLE") ? "LIMIT" : null;
            default -> null;
        };
        boolean opensBody = (word.equals("SELECT") || word.equals("FROM"))
                && cursor.peek(-1).is("AS");
        return name == null || (Keywords.isForcedName(cursor) && !opensBody) ? null : name;
    }

    private static boolean isPartOfExpression(Cursor cursor) {
        if (cursor.peek(-1).is("DISTINCT")) {
            return cursor.peek(-2).is("IS") || cursor.peek(-2).is("NOT");
        }
        boolean counts = cursor.peek(1).is("FIRST") || cursor.peek(1).is("LAST");
        return (counts && (cursor.peek(2).is("OVER") || cursor.peek(3).is("NULLS")))
                || cursor.peek(-1).is("SYSTEM_TIME");
    }

    private static boolean standsBetweenOperands(Cursor cursor) {
        Token next = cursor.peek(1);
        return Keywords.endsOperand(cursor.peek(-1)) && Keywords.startsOperand(next) && !next.isIn(NOT_VALUES);
    }
}
