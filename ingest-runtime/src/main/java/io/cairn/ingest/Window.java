package io.cairn.ingest;

import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.load.ValueException;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.loads.Lookback;
import io.cairn.pipelines.loads.ReadOptions;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of the source that a run reads. Bounds are inclusive, and in the form that {@link Cursor} compares.
 *
 * @param saved the highest cursor loaded so far, if this run builds on it
 * @param skipsTies whether rows at {@code saved} that were loaded must be left out
 * @param takesNulls whether rows with no cursor are loaded
 * @param movesState false for a backfill
 */
record Window(
        Cursor cursor,
        @Nullable Object from,
        @Nullable Object to,
        @Nullable Object saved,
        boolean skipsTies,
        boolean takesNulls,
        boolean movesState) {
    private static final LocalDateTime FIRST_DAY = LocalDateTime.of(1, 1, 1, 0, 0);
    private static final LocalDateTime LAST_DAY = LocalDateTime.of(9999, 12, 31, 0, 0);

    /** The position is none for a replace. */
    static Window of(LoadRequest request, Cursor cursor, PipelineState.Position position) {
        ReadOptions options = request.read();
        Object asked = bound(cursor, "--from", request.from());
        Object start = asked != null ? asked : bound(cursor, "interval_start", options.intervalStart());
        Object end = request.to() != null
                ? bound(cursor, "--to", request.to())
                : bound(cursor, "interval_end", options.intervalEnd());
        if (end != null) {
            if (start != null && Cursor.compare(start, end) > 0) {
                throw invalid("The interval ends before it starts.");
            }
            return new Window(cursor, start, end, null, false, false, false);
        }
        Object saved = position.value() == null ? null : cursor.comparable(position.value());
        boolean isAppend = request.write().strategy() == Strategy.APPEND;
        if (asked != null) {
            // Saving a cursor beyond rows that were never read would lose them.
            boolean leavesNoGap = saved != null && Cursor.compare(asked, saved) <= 0;
            return new Window(
                    cursor, asked, null, leavesNoGap ? saved : null, leavesNoGap && isAppend, false, leavesNoGap);
        }
        Lookback lookback = options.lookback();
        if (lookback != null && (cursor.isTime() ? !lookback.isTime() : lookback.isTime() || !cursor.isNumber())) {
            throw invalid("The lookback does not suit the " + cursor.type() + " cursor '" + cursor.name()
                    + "'. A date or timestamp takes a time such as 15m, and a number takes a number.");
        }
        Object from = saved == null
                ? start
                : lookback == null || isAppend ? saved : later(start, behind(saved, lookback), saved);
        return new Window(
                cursor,
                from,
                null,
                saved,
                saved != null && isAppend,
                position.cursor().isEmpty(),
                true);
    }

    private static Object behind(Object saved, Lookback lookback) {
        if (saved instanceof BigDecimal number) {
            return number.subtract(lookback.amount());
        }
        BigDecimal seconds = lookback.amount()
                .min(BigDecimal.valueOf(Duration.between(FIRST_DAY, (LocalDateTime) saved)
                                .toSeconds())
                        .max(BigDecimal.ZERO));
        return ((LocalDateTime) saved)
                .minus(Duration.ofMillis(seconds.movePointRight(3).longValue()));
    }

    /** A look-back does not reach behind the interval's start. */
    private static Object later(@Nullable Object start, Object behind, Object saved) {
        return start != null && Cursor.compare(start, behind) > 0 && Cursor.compare(start, saved) <= 0 ? start : behind;
    }

    private static @Nullable Object bound(Cursor cursor, String option, @Nullable String text) {
        try {
            return text == null ? null : cursor.comparable(text);
        } catch (ValueException e) {
            throw invalid(option + " " + e.getMessage() + ", which the " + cursor.type() + " cursor '" + cursor.name()
                    + "' needs.");
        }
    }

    private static CairnException invalid(String message) {
        return new CairnException(ErrorCode.INVALID_ARGUMENT, message);
    }

    boolean contains(Object value) {
        return (from == null || Cursor.compare(value, from) >= 0) && (to == null || Cursor.compare(value, to) <= 0);
    }

    Scan.Range range() {
        return new Scan.Range(
                cursor.source(), from == null ? null : cursor.typed(from), to == null ? null : cursor.typed(to));
    }

    /** Binds a query's placeholders. An open bound is the year 1 or 9999, or the far end of the 64-bit numbers. */
    static String bind(String sql, LoadSource source, Optional<Window> window) {
        boolean numeric = window.filter(known -> known.cursor().isNumber()).isPresent();
        Object start = window.map(known -> known.range().from())
                .orElse(numeric ? BigDecimal.valueOf(-Long.MAX_VALUE) : FIRST_DAY);
        Object end =
                window.map(known -> known.range().to()).orElse(numeric ? BigDecimal.valueOf(Long.MAX_VALUE) : LAST_DAY);
        return QueryText.bind(sql, literal(source, start), literal(source, end));
    }

    /** After a minus, a second one would start a comment. */
    private static String literal(LoadSource source, Object value) {
        String literal = source.literal(value);
        return literal.startsWith("-") ? "(" + literal + ")" : literal;
    }
}
