package io.cairn.profiler.classify;

import io.cairn.core.schema.LogicalType;
import java.util.UUID;

/** The groups of types that a kind can be limited to. */
enum TypeFamily {
    TEXT,
    NUMBER,
    DATE,
    BINARY,
    UUID,
    BOOLEAN,
    /** Times of day, intervals, maps and structs. */
    OTHER;

    /** A list counts as its elements do, and a type of one system only, such as {@code inet}, as text. */
    static TypeFamily of(LogicalType type) {
        return switch (type.kind()) {
            case STRING, JSON, OTHER -> TEXT;
            case INT8, INT16, INT32, INT64, FLOAT32, FLOAT64, DECIMAL -> NUMBER;
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> DATE;
            case BINARY -> BINARY;
            case UUID -> UUID;
            case BOOLEAN -> BOOLEAN;
            case LIST -> of(type.fields().get(0).type());
            case TIME, INTERVAL, MAP, STRUCT -> OTHER;
        };
    }
}
