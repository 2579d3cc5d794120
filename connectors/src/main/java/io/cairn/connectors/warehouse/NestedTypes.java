package io.cairn.connectors.warehouse;

import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import java.util.List;

/** Makes columns of nested types from the columns inside them. */
public final class NestedTypes {
    private NestedTypes() {}

    public static ColumnDefinition list(String name, String nativeType, ColumnDefinition element) {
        return ColumnDefinition.of(name, nativeType, LogicalType.list(element.type()))
                .withFields(element.fields());
    }

    public static ColumnDefinition map(String name, String nativeType, ColumnDefinition key, ColumnDefinition value) {
        return ColumnDefinition.of(name, nativeType, LogicalType.map(key.type(), value.type()))
                .withFields(value.fields());
    }

    public static ColumnDefinition struct(String name, String nativeType, List<ColumnDefinition> fields) {
        LogicalType type = LogicalType.struct(fields.stream()
                .map(field -> new LogicalType.Field(field.name(), field.type()))
                .toList());
        return ColumnDefinition.of(name, nativeType, type).withFields(fields);
    }
}
