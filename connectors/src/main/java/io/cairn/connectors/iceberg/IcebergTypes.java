package io.cairn.connectors.iceberg;

import io.cairn.core.Fqn;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Iceberg's types as Cairn's. */
final class IcebergTypes {
    private IcebergTypes() {}

    static ColumnDefinition column(NestedField field, boolean lastingId) {
        return ColumnDefinition.of(field.name(), name(field.type()), logical(field.type()))
                .withNullable(field.isOptional())
                .withComment(field.doc())
                .withDefaultValue(
                        field.writeDefault() == null ? null : ValueText.ofInternal(field.type(), field.writeDefault()))
                .withNativeId(lastingId ? Integer.toString(field.fieldId()) : null)
                .withFields(inner(field.type()).stream()
                        .map(nested -> column(nested, lastingId))
                        .toList());
    }

    private static List<NestedField> inner(Type type) {
        return switch (type.typeId()) {
            case STRUCT -> type.asStructType().fields();
            case LIST -> inner(type.asListType().elementType());
            case MAP -> inner(type.asMapType().valueType());
            default -> List.of();
        };
    }

    /** As Iceberg prints it, less the ids of fields. */
    static String name(Type type) {
        return switch (type.typeId()) {
            case STRUCT ->
                type.asStructType().fields().stream()
                        .map(field -> Fqn.quote(field.name()) + ": " + name(field.type()))
                        .collect(Collectors.joining(", ", "struct<", ">"));
            case LIST -> "list<" + name(type.asListType().elementType()) + ">";
            case MAP ->
                "map<" + name(type.asMapType().keyType()) + ", "
                        + name(type.asMapType().valueType()) + ">";
            default -> type.toString();
        };
    }

    static LogicalType logical(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> LogicalType.of(Kind.BOOLEAN);
            case INTEGER -> LogicalType.of(Kind.INT32);
            case LONG -> LogicalType.of(Kind.INT64);
            case FLOAT -> LogicalType.of(Kind.FLOAT32);
            case DOUBLE -> LogicalType.of(Kind.FLOAT64);
            case DECIMAL ->
                LogicalType.of(
                        Kind.DECIMAL, ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case STRING -> LogicalType.of(Kind.STRING);
            case UUID -> LogicalType.of(Kind.UUID);
            case BINARY -> LogicalType.of(Kind.BINARY);
            case FIXED -> LogicalType.of(Kind.BINARY, ((Types.FixedType) type).length());
            case DATE -> LogicalType.of(Kind.DATE);
            case TIME -> LogicalType.of(Kind.TIME, 6);
            case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC(), 6);
            case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC(), 9);
            case VARIANT -> LogicalType.of(Kind.JSON);
            case LIST -> LogicalType.list(logical(type.asListType().elementType()));
            case MAP ->
                LogicalType.map(
                        logical(type.asMapType().keyType()),
                        logical(type.asMapType().valueType()));
            case STRUCT ->
                LogicalType.struct(type.asStructType().fields().stream()
                        .map(field -> new LogicalType.Field(field.name(), logical(field.type())))
                        .toList());
            default -> LogicalType.of(Kind.OTHER);
        };
    }

    private static LogicalType timestamp(boolean zoned, int digits) {
        return LogicalType.of(zoned ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP, digits);
    }
}
