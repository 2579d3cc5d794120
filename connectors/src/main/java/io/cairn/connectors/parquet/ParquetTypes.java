package io.cairn.connectors.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.staging.DuckDbArrow;
import io.cairn.core.NameCase;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Logical types as Parquet holds them, and as DuckDB must be told them. */
public final class ParquetTypes {
    private static final LogicalType STRING = LogicalType.of(Kind.STRING);

    private ParquetTypes() {}

    /** The type that a value has once stored: without lengths, in microseconds, and a string for what Parquet lacks. */
    public static LogicalType stored(LogicalType type) {
        return switch (type.kind()) {
            case STRING, INTERVAL, OTHER -> STRING;
            case BINARY -> LogicalType.of(Kind.BINARY);
            case DECIMAL ->
                Storage.of(type) == Storage.DECIMAL
                        ? LogicalType.of(Kind.DECIMAL, type.parameters().get(0), Storage.scale(type))
                        : STRING;
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> LogicalType.of(type.kind(), Storage.MICROSECOND_DIGITS);
            case LIST, MAP, STRUCT ->
                isWritable(type) ? mapFields(type, ParquetTypes::stored) : LogicalType.of(Kind.JSON);
            default -> type;
        };
    }

    public static LogicalType mapFields(LogicalType type, UnaryOperator<LogicalType> change) {
        return new LogicalType(
                type.kind(),
                type.parameters(),
                type.fields().stream()
                        .map(field -> new LogicalType.Field(field.name(), change.apply(field.type())))
                        .toList());
    }

    /** DuckDB takes no struct that is empty, or whose names are empty or differ only in case. */
    public static boolean isWritable(LogicalType type) {
        if (!isNested(type)) {
            return true;
        }
        List<String> names = type.fields().stream().map(LogicalType.Field::name).toList();
        return !names.isEmpty()
                && areDistinct(names)
                && !(type.kind() == Kind.MAP && isNested(type.fields().get(0).type()))
                && type.fields().stream().allMatch(field -> isWritable(field.type()));
    }

    /** Whether DuckDB would keep all these names as they are. */
    public static boolean areDistinct(List<String> names) {
        return names.stream()
                        .filter(name -> !name.isEmpty())
                        .map(NameCase.INSENSITIVE::key)
                        .distinct()
                        .count()
                == names.size();
    }

    public static boolean isNested(LogicalType type) {
        return type.kind() == Kind.LIST || type.kind() == Kind.MAP || type.kind() == Kind.STRUCT;
    }

    /** SQL that gives a batch's column its type in the file. Nested values must have passed {@link ParquetValues}. */
    static String cast(String column, LogicalType type) {
        if (isNested(type)) {
            return column + "::JSON::" + sql(type, leaf -> "VARCHAR") + "::" + sql(type, ParquetTypes::leaf);
        }
        return type.kind() == Kind.UUID || type.kind() == Kind.JSON ? column + "::" + leaf(type) : column;
    }

    private static String leaf(LogicalType type) {
        return type.kind() == Kind.UUID || type.kind() == Kind.JSON
                ? type.kind().name()
                : DuckDbArrow.sqlType(Column.of("", type));
    }

    private static String sql(LogicalType type, Function<LogicalType, String> leaf) {
        return switch (type.kind()) {
            case LIST -> sql(type.fields().get(0).type(), leaf) + "[]";
            case MAP ->
                type.fields().stream().map(field -> sql(field.type(), leaf)).collect(joining(", ", "MAP(", ")"));
            case STRUCT ->
                type.fields().stream()
                        .map(field -> TableNames.quote(field.name()) + " " + sql(field.type(), leaf))
                        .collect(joining(", ", "STRUCT(", ")"));
            default -> leaf.apply(type);
        };
    }
}
