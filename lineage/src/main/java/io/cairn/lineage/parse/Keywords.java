package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import java.util.Set;

/** The few words that are never taken for names. Any other keyword may name a column, a table or an alias. */
final class Keywords {
    /** Cannot start an operand or be an alias without AS. */
    static final Set<String> RESERVED = Words.of("""
            SELECT FROM WHERE HAVING UNION INTERSECT JOIN ON USING AND OR WHEN THEN ELSE AS INTO WITH""");

    static final Set<String> TIME_UNITS = Words.of("""
            YEAR YEARS QUARTER QUARTERS MONTH MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS
            MILLISECOND MILLISECONDS MICROSECOND MICROSECONDS NANOSECOND NANOSECONDS YEAR_MONTH DAY_HOUR DAY_MINUTE
            DAY_SECOND DAY_MICROSECOND HOUR_MINUTE HOUR_SECOND HOUR_MICROSECOND MINUTE_SECOND MINUTE_MICROSECOND
            SECOND_MICROSECOND DECADE CENTURY MILLENNIUM""");

    private static final Set<String> BEFORE_NAME = Words.of(". : AS");
    private static final Set<String> BEFORE_OPERAND = Words.of("BY NOT DISTINCT BETWEEN LIKE ILIKE SET QUALIFY");
    private static final Set<String> CLOSERS = Words.of(") ] } *");
    private static final Set<String> OPENERS = Words.of("( [ { - + :");

    private Keywords() {}

    /** Whether the word here is a name whatever it spells, as in {@code t.from} or {@code AS order}. */
    static boolean isForcedName(Cursor cursor) {
        return cursor.peek(-1).isIn(BEFORE_NAME);
    }

    static boolean endsOperand(Token token) {
        if (token.kind() == Token.Kind.SYMBOL) {
            return token.isIn(CLOSERS);
        }
        return !token.isIn(RESERVED) && !token.isIn(BEFORE_OPERAND);
    }

    static boolean startsOperand(Token token) {
        return switch (token.kind()) {
            case SYMBOL -> token.isIn(OPENERS);
            case END -> false;
            default -> !token.isIn(RESERVED);
        };
    }
}
