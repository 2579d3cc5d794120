package io.cairn.connectors.duckdb;

import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.ArrayList;
import java.util.List;

/** Reads types as DuckDB prints them, such as {@code STRUCT(sku VARCHAR, "unit price" DECIMAL(10,2))[]}. */
public final class DuckDbTypes {
    private DuckDbTypes() {}

    /** A column of this type, with the fields of any struct in it as nested columns. */
    public static ColumnDefinition column(String name, String type) {
        if (type.endsWith("]")) {
            ColumnDefinition element = column(name, type.substring(0, type.lastIndexOf('[')));
            return ColumnDefinition.of(name, type, LogicalType.list(element.type()))
                    .withFields(element.fields());
        }
        int open = type.indexOf('(');
        if (open < 0 || !type.endsWith(")")) {
            return ColumnDefinition.of(name, type, plain(type));
        }
        List<String> arguments = split(type.substring(open + 1, type.length() - 1));
        return switch (type.substring(0, open)) {
            case "STRUCT" -> struct(name, type, arguments);
            case "MAP" -> map(name, type, arguments);
            case "DECIMAL" ->
                ColumnDefinition.of(
                        name,
                        type,
                        LogicalType.of(
                                Kind.DECIMAL,
                                arguments.stream().map(Integer::valueOf).toArray(Integer[]::new)));
            default -> ColumnDefinition.of(name, type, plain(type.substring(0, open)));
        };
    }

    private static ColumnDefinition struct(String name, String type, List<String> arguments) {
        List<ColumnDefinition> fields = new ArrayList<>();
        for (String argument : arguments) {
            List<String> words = split(argument, ' ');
            String fieldName = words.get(0);
            fields.add(column(
                    unquote(fieldName), argument.substring(fieldName.length()).strip()));
        }
        LogicalType logical = LogicalType.struct(fields.stream()
                .map(field -> new LogicalType.Field(field.name(), field.type()))
                .toList());
        return ColumnDefinition.of(name, type, logical).withFields(fields);
    }

    private static ColumnDefinition map(String name, String type, List<String> arguments) {
        ColumnDefinition key = column(name, arguments.get(0));
        ColumnDefinition value = column(name, arguments.get(1));
        return ColumnDefinition.of(name, type, LogicalType.map(key.type(), value.type()))
                .withFields(value.fields());
    }

    private static LogicalType plain(String type) {
        return switch (type) {
            case "BOOLEAN" -> LogicalType.of(Kind.BOOLEAN);
            case "TINYINT" -> LogicalType.of(Kind.INT8);
            case "SMALLINT", "UTINYINT" -> LogicalType.of(Kind.INT16);
            case "INTEGER", "USMALLINT" -> LogicalType.of(Kind.INT32);
            case "BIGINT", "UINTEGER" -> LogicalType.of(Kind.INT64);
            case "UBIGINT" -> LogicalType.of(Kind.DECIMAL, 20, 0);
            case "HUGEINT", "UHUGEINT" -> LogicalType.of(Kind.DECIMAL, 39, 0);
            case "BIGNUM" -> LogicalType.of(Kind.DECIMAL);
            case "FLOAT" -> LogicalType.of(Kind.FLOAT32);
            case "DOUBLE" -> LogicalType.of(Kind.FLOAT64);
            case "VARCHAR", "ENUM" -> LogicalType.of(Kind.STRING);
            case "BLOB" -> LogicalType.of(Kind.BINARY);
            case "UUID" -> LogicalType.of(Kind.UUID);
            case "JSON" -> LogicalType.of(Kind.JSON);
            case "DATE" -> LogicalType.of(Kind.DATE);
            case "TIME" -> LogicalType.of(Kind.TIME, 6);
            case "TIME_NS" -> LogicalType.of(Kind.TIME, 9);
            case "TIMESTAMP_S" -> LogicalType.of(Kind.TIMESTAMP, 0);
            case "TIMESTAMP_MS" -> LogicalType.of(Kind.TIMESTAMP, 3);
            case "TIMESTAMP" -> LogicalType.of(Kind.TIMESTAMP, 6);
            case "TIMESTAMP_NS" -> LogicalType.of(Kind.TIMESTAMP, 9);
            case "TIMESTAMP WITH TIME ZONE" -> LogicalType.of(Kind.TIMESTAMP_TZ, 6);
            case "TIMESTAMPTZ_NS" -> LogicalType.of(Kind.TIMESTAMP_TZ, 9);
            case "INTERVAL" -> LogicalType.of(Kind.INTERVAL, 6);
            default -> type.startsWith("VARCHAR COLLATE") ? LogicalType.of(Kind.STRING) : LogicalType.of(Kind.OTHER);
        };
    }

    private static List<String> split(String text) {
        return text.isEmpty() ? List.of() : split(text, ',');
    }

    /** Splits at the separators that are outside all quotes and parentheses. */
    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (quote != 0) {
                quote = character == quote ? 0 : quote;
            } else if (character == '"' || character == '\'') {
                quote = character;
            } else if (character == '(' || character == ')') {
                depth += character == '(' ? 1 : -1;
            } else if (character == separator && depth == 0) {
                parts.add(text.substring(start, index).strip());
                start = index + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    private static String unquote(String name) {
        return name.startsWith("\"") ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
    }
}
