package io.cairn.connectors.mysql;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads types as the server prints them, such as {@code int(10) unsigned}. A {@code tinyint(1)} may hold 7, so it is a number. */
final class MySqlTypes {
    private static final Pattern TYPE = Pattern.compile("(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?(.*)", Pattern.DOTALL);

    private MySqlTypes() {}

    static LogicalType logical(String nativeType) {
        Matcher parts = TYPE.matcher(nativeType.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return LogicalType.of(Kind.OTHER);
        }
        int size = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        boolean unsigned = parts.group(4).contains("unsigned");
        return switch (parts.group(1)) {
            case "tinyint" -> LogicalType.of(unsigned ? Kind.INT16 : Kind.INT8);
            case "smallint" -> LogicalType.of(unsigned ? Kind.INT32 : Kind.INT16);
            case "year" -> LogicalType.of(Kind.INT16);
            case "mediumint" -> LogicalType.of(Kind.INT32);
            case "int", "integer" -> LogicalType.of(unsigned ? Kind.INT64 : Kind.INT32);
            case "bigint" -> whole(unsigned);
            case "bit" -> whole(size >= Long.SIZE);
            case "float" -> LogicalType.of(Kind.FLOAT32);
            case "double" -> LogicalType.of(Kind.FLOAT64);
            case "decimal" ->
                LogicalType.of(Kind.DECIMAL, size, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
            case "char", "varchar" -> size == 0 ? LogicalType.of(Kind.STRING) : LogicalType.of(Kind.STRING, size);
            case "tinytext", "text", "mediumtext", "longtext", "enum", "set", "inet4", "inet6" ->
                LogicalType.of(Kind.STRING);
            case "binary",
                    "varbinary",
                    "tinyblob",
                    "blob",
                    "mediumblob",
                    "longblob",
                    "vector",
                    "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> LogicalType.of(Kind.BINARY);
            case "json" -> LogicalType.of(Kind.JSON);
            case "uuid" -> LogicalType.of(Kind.UUID);
            case "date" -> LogicalType.of(Kind.DATE);
            case "time" -> LogicalType.of(Kind.TIME, size);
            case "datetime" -> LogicalType.of(Kind.TIMESTAMP, size);
            case "timestamp" -> LogicalType.of(Kind.TIMESTAMP_TZ, size);
            default -> LogicalType.of(Kind.OTHER);
        };
    }

    private static LogicalType whole(boolean needs64Bits) {
        return needs64Bits ? LogicalType.of(Kind.DECIMAL, 20, 0) : LogicalType.of(Kind.INT64);
    }

    static Column column(String name, String nativeType) {
        return new Column(name, logical(nativeType), true, nativeType);
    }

    /** Empty if there is no such table. */
    static List<Column> describe(Sql sql, List<String> path) throws SQLException {
        return sql.list(
                "select column_name, column_type from information_schema.columns where table_schema = ? and table_name = ? order by ordinal_position",
                row -> column(row.getString(1), row.getString(2)),
                path.toArray());
    }

    /** A result's column. Its type is known well enough to read, but not to declare. */
    static Column column(ResultSetMetaData metadata, int index) throws SQLException {
        String[] words =
                metadata.getColumnTypeName(index).toLowerCase(Locale.ROOT).split(" ", 2);
        String size = switch (words[0]) {
            case "decimal" -> "(" + metadata.getPrecision(index) + "," + metadata.getScale(index) + ")";
            case "bit" -> "(" + metadata.getPrecision(index) + ")";
            case "time", "datetime", "timestamp" -> "(" + Storage.MICROSECOND_DIGITS + ")";
            default -> "";
        };
        return Column.of(
                metadata.getColumnLabel(index), logical(words[0] + size + (words.length > 1 ? " " + words[1] : "")));
    }
}
