package io.cairn.connectors.contents;

import io.cairn.core.schema.LogicalType;
import java.util.UUID;

/** The groups of types that have the same statistics. */
public enum ValueFamily {
    INTEGER,
    FRACTIONAL,
    DATE,
    TIMESTAMP,
    /** Times of day and intervals: in order, but with no arithmetic. */
    ORDERED,
    BOOLEAN,
    TEXT,
    BINARY,
    /** Lists, maps and structs. */
    NESTED,
    /** JSON, geometry and all else that is known only by its text. */
    OPAQUE;

    public static ValueFamily of(LogicalType type) {
        return switch (type.kind()) {
            case INT8, INT16, INT32, INT64 -> INTEGER;
            case FLOAT32, FLOAT64, DECIMAL -> FRACTIONAL;
            case DATE -> DATE;
            case TIMESTAMP, TIMESTAMP_TZ -> TIMESTAMP;
            case TIME, INTERVAL -> ORDERED;
            case BOOLEAN -> BOOLEAN;
            case STRING, UUID -> TEXT;
            case BINARY -> BINARY;
            case LIST, MAP, STRUCT -> NESTED;
            case JSON, OTHER -> OPAQUE;
        };
    }

    public boolean isNumber() {
        return this == INTEGER || this == FRACTIONAL;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    /** Whether its values are compared by their text. */
    public boolean isText() {
        return this == TEXT || this == NESTED || this == OPAQUE;
    }
}
