package io.cairn.connectors.postgresql;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The types that PostgreSQL gives to columns from other systems. */
final class StoredTypes {
    private static final int MAX_VARCHAR = 10_485_760;
    private static final int MAX_NUMERIC_DIGITS = 1_000;
    private static final Set<Kind> ARRAY_ELEMENTS = EnumSet.complementOf(
            EnumSet.of(Kind.BINARY, Kind.JSON, Kind.INTERVAL, Kind.LIST, Kind.MAP, Kind.STRUCT, Kind.OTHER));

    private StoredTypes() {}

    static Column translate(Column column) {
        LogicalType type = column.type();
        List<Integer> sizes = type.parameters();
        int digits = Math.min(Storage.MICROSECOND_DIGITS, Storage.fractionDigits(type));
        return switch (type.kind()) {
            case BOOLEAN -> column.withNativeType("boolean");
            case INT8, INT16 -> typed(column, "smallint", Kind.INT16);
            case INT32 -> column.withNativeType("integer");
            case INT64 -> column.withNativeType("bigint");
            case FLOAT32 -> column.withNativeType("real");
            case FLOAT64 -> column.withNativeType("double precision");
            case DECIMAL ->
                sizes.isEmpty()
                                || sizes.get(0) > MAX_NUMERIC_DIGITS
                                || Storage.scale(type) < 0
                                || Storage.scale(type) > sizes.get(0)
                        ? typed(column, "numeric", Kind.DECIMAL)
                        : typed(
                                column,
                                "numeric(" + sizes.get(0) + "," + Storage.scale(type) + ")",
                                Kind.DECIMAL,
                                sizes.get(0),
                                Storage.scale(type));
            case STRING ->
                sizes.isEmpty() || sizes.get(0) < 1 || sizes.get(0) > MAX_VARCHAR
                        ? typed(column, "text", Kind.STRING)
                        : column.withNativeType("character varying(" + sizes.get(0) + ")");
            case BINARY -> typed(column, "bytea", Kind.BINARY);
            case UUID -> column.withNativeType("uuid");
            case DATE -> column.withNativeType("date");
            case TIME -> typed(column, "time" + precision(digits) + " without time zone", Kind.TIME, digits);
            case TIMESTAMP ->
                typed(column, "timestamp" + precision(digits) + " without time zone", Kind.TIMESTAMP, digits);
            case TIMESTAMP_TZ ->
                typed(column, "timestamp" + precision(digits) + " with time zone", Kind.TIMESTAMP_TZ, digits);
            case LIST -> list(column, type.fields().get(0).type());
            case JSON, MAP, STRUCT -> typed(column, "jsonb", Kind.JSON);
            case INTERVAL, OTHER -> typed(column, "text", Kind.STRING);
        };
    }

    private static Column list(Column column, LogicalType element) {
        if (!ARRAY_ELEMENTS.contains(element.kind())) {
            return typed(column, "jsonb", Kind.JSON);
        }
        Column stored = translate(column.withType(element));
        return column.withType(LogicalType.list(stored.type())).withNativeType(stored.nativeType() + "[]");
    }

    private static String precision(int digits) {
        return digits == Storage.MICROSECOND_DIGITS ? "" : "(" + digits + ")";
    }

    private static Column typed(Column column, String nativeType, Kind kind, Integer... parameters) {
        return column.withType(LogicalType.of(kind, parameters)).withNativeType(nativeType);
    }
}
