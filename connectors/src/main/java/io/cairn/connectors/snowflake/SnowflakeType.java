package io.cairn.connectors.snowflake;

import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A type as the information schema describes it. A size that it does not give is -1. */
record SnowflakeType(String name, int length, int precision, int scale, int fractionDigits) {
    static final String COLUMNS =
            "data_type, character_maximum_length, numeric_precision, numeric_scale, datetime_precision";

    /** The length of a string that was declared without one. */
    private static final int UNBOUNDED = 16_777_216;

    private static final int LONG_DIGITS = 18;

    /** Reads {@link #COLUMNS}, starting at the given one. */
    static SnowflakeType read(ResultSet row, int first) throws SQLException {
        return new SnowflakeType(
                row.getString(first),
                size(row, first + 1),
                size(row, first + 2),
                size(row, first + 3),
                size(row, first + 4));
    }

    private static int size(ResultSet row, int column) throws SQLException {
        int size = row.getInt(column);
        return row.wasNull() ? -1 : size;
    }

    ColumnDefinition column(String columnName) {
        return ColumnDefinition.of(columnName, text(), logical());
    }

    private String text() {
        return switch (name) {
            case "NUMBER" -> "NUMBER(" + precision + "," + scale + ")";
            case "TEXT" -> isBounded() ? "VARCHAR(" + length + ")" : "VARCHAR";
            default -> fractionDigits >= 0 && name.startsWith("TIME") ? name + "(" + fractionDigits + ")" : name;
        };
    }

    LogicalType logical() {
        int digits = fractionDigits < 0 ? 9 : fractionDigits;
        return switch (name) {
            case "NUMBER" ->
                scale == 0 && precision <= LONG_DIGITS
                        ? LogicalType.of(LogicalType.Kind.INT64)
                        : LogicalType.of(LogicalType.Kind.DECIMAL, precision, scale);
            case "FLOAT" -> LogicalType.of(LogicalType.Kind.FLOAT64);
            case "TEXT" ->
                isBounded() ? LogicalType.of(LogicalType.Kind.STRING, length) : LogicalType.of(LogicalType.Kind.STRING);
            case "BOOLEAN", "BINARY", "DATE", "UUID" -> LogicalType.of(LogicalType.Kind.valueOf(name));
            case "TIME" -> LogicalType.of(LogicalType.Kind.TIME, digits);
            case "TIMESTAMP_NTZ" -> LogicalType.of(LogicalType.Kind.TIMESTAMP, digits);
            case "TIMESTAMP_LTZ", "TIMESTAMP_TZ" -> LogicalType.of(LogicalType.Kind.TIMESTAMP_TZ, digits);
            case "VARIANT", "OBJECT", "ARRAY", "MAP" -> LogicalType.of(LogicalType.Kind.JSON);
            default -> LogicalType.of(LogicalType.Kind.OTHER);
        };
    }

    private boolean isBounded() {
        return length > 0 && length < UNBOUNDED;
    }
}
