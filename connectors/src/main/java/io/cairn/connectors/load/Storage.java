package io.cairn.connectors.load;

import io.cairn.core.schema.LogicalType;
import java.util.UUID;

/**
 * How a logical type lies in a {@link Batch}: its Arrow vector, and the Java class of its values. Vectors are flat.
 * Infinite dates and timestamps are, as in DuckDB, plus or minus the largest int or long; as values they are the
 * {@code MAX} and {@code MIN} of their class. A target that has no such value must refuse it.
 */
public enum Storage {
    /** BitVector; Boolean. */
    BOOLEAN,
    /** TinyIntVector; Long. */
    INT8,
    /** SmallIntVector; Long. */
    INT16,
    /** IntVector; Long. */
    INT32,
    /** BigIntVector; Long. */
    INT64,
    /** Float4Vector; Float. */
    FLOAT32,
    /** Float8Vector; Double. */
    FLOAT64,
    /** DecimalVector of 128 bits; BigDecimal. */
    DECIMAL,
    /**
     * VarCharVector; String. Strings, and the text of all that has no exact vector: UUIDs, JSON, intervals, OTHER,
     * decimals that are unbounded or have over 38 digits, and times finer than a microsecond. Lists, maps and structs
     * are JSON; see {@link JsonText}.
     */
    TEXT,
    /** VarBinaryVector; byte[]. */
    BINARY,
    /** DateDayVector; LocalDate. */
    DATE,
    /** TimeMicroVector; LocalTime. */
    TIME,
    /** TimeStampMicroVector; LocalDateTime. */
    TIMESTAMP,
    /** TimeStampMicroTZVector in UTC; Instant. */
    TIMESTAMP_TZ;

    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MICROSECOND_DIGITS = 6;

    public static Storage of(LogicalType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case INT8 -> INT8;
            case INT16 -> INT16;
            case INT32 -> INT32;
            case INT64 -> INT64;
            case FLOAT32 -> FLOAT32;
            case FLOAT64 -> FLOAT64;
            case DECIMAL -> fitsVector(type) ? DECIMAL : TEXT;
            case BINARY -> BINARY;
            case DATE -> DATE;
            case TIME -> fractionDigits(type) > MICROSECOND_DIGITS ? TEXT : TIME;
            case TIMESTAMP -> fractionDigits(type) > MICROSECOND_DIGITS ? TEXT : TIMESTAMP;
            case TIMESTAMP_TZ -> fractionDigits(type) > MICROSECOND_DIGITS ? TEXT : TIMESTAMP_TZ;
            case STRING, UUID, JSON, INTERVAL, LIST, MAP, STRUCT, OTHER -> TEXT;
        };
    }

    /** The digits after the seconds of a time or timestamp; six if the type does not say. */
    public static int fractionDigits(LogicalType type) {
        return type.parameters().isEmpty()
                ? MICROSECOND_DIGITS
                : type.parameters().get(0);
    }

    /** The scale of a decimal that has a precision. */
    public static int scale(LogicalType decimal) {
        return decimal.parameters().size() < 2 ? 0 : decimal.parameters().get(1);
    }

    private static boolean fitsVector(LogicalType decimal) {
        if (decimal.parameters().isEmpty()) {
            return false;
        }
        int precision = decimal.parameters().get(0);
        return precision <= MAX_DECIMAL_DIGITS && scale(decimal) >= 0 && scale(decimal) <= precision;
    }
}
