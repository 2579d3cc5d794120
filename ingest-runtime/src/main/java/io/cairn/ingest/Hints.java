package io.cairn.ingest;

import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import io.cairn.pipelines.loads.TypeHint;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a type hint does. It may cut a timestamp to its date or time, or round to a double; all else is exact. */
final class Hints {
    private static final Set<Kind> TIMESTAMPS = Set.of(Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
    private static final int NANO_DIGITS = 9;

    private Hints() {}

    static LogicalType type(LogicalType source, @Nullable TypeHint hint) {
        if (hint == null) {
            return source;
        }
        LogicalType wanted = hint.type();
        boolean isAlready = (TIMESTAMPS.contains(wanted.kind())
                        && TIMESTAMPS.contains(source.kind())
                        && Storage.of(source) != Storage.TEXT)
                || (wanted.kind() == Kind.DECIMAL && wanted.parameters().isEmpty() && source.kind() == Kind.DECIMAL);
        return isAlready ? source : wanted;
    }

    /**
     * Converts a value to the result of {@link #type}.
     *
     * @throws ValueException if it is no such value
     */
    static Object apply(Object value, LogicalType source, LogicalType hinted) {
        Kind kind = hinted.kind();
        boolean isNumber = Widening.isNumber(source);
        if (kind == Kind.FLOAT64 && (value instanceof BigDecimal || value instanceof Long || value instanceof String)) {
            Object number = Values.convert(value, LogicalType.of(Kind.DECIMAL));
            double nearest = Double.parseDouble((String) number);
            return Double.isFinite(nearest) ? nearest : Values.convert(value, hinted);
        }
        if (kind == Kind.DATE || TIMESTAMPS.contains(kind)) {
            LocalDateTime time = isNumber && kind != Kind.DATE ? sinceEpoch(value) : Times.dateTime(value);
            return Values.convert(kind == Kind.DATE ? time.toLocalDate() : time, hinted);
        }
        if (kind == Kind.TIME && TIMESTAMPS.contains(source.kind())) {
            return Values.convert(Times.dateTime(value).toLocalTime(), hinted);
        }
        return Values.convert(value, hinted);
    }

    /** A number is seconds since 1970. One past the year 9999 is more likely milliseconds, which is not guessed. */
    private static LocalDateTime sinceEpoch(Object value) {
        BigDecimal seconds = Values.decimal(value);
        if (seconds.abs().compareTo(BigDecimal.valueOf(253_402_300_800L)) >= 0
                || seconds.stripTrailingZeros().scale() > NANO_DIGITS) {
            throw new ValueException("is not a number of seconds since 1970");
        }
        return Times.local(Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(NANO_DIGITS).longValue()));
    }
}
