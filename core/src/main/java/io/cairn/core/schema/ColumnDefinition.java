package io.cairn.core.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a field nested in one.
 *
 * @param nativeType the type as the source prints it
 * @param nativeId the source's own id within the dataset, if it outlasts a rename and is never reused
 * @param fields the fields of a struct, or of the structs in a list or map
 */
public record ColumnDefinition(
        String name,
        String nativeType,
        LogicalType type,
        boolean nullable,
        @Nullable String defaultValue,
        @Nullable String comment,
        @Nullable String nativeId,
        List<ColumnDefinition> fields) {

    public ColumnDefinition {
        fields = List.copyOf(fields);
    }

    /** A nullable column with nothing else known. */
    public static ColumnDefinition of(String name, String nativeType, LogicalType type) {
        return new ColumnDefinition(name, nativeType, type, true, null, null, null, List.of());
    }

    public ColumnDefinition withNullable(boolean value) {
        return new ColumnDefinition(name, nativeType, type, value, defaultValue, comment, nativeId, fields);
    }

    public ColumnDefinition withDefaultValue(@Nullable String value) {
        return new ColumnDefinition(name, nativeType, type, nullable, value, comment, nativeId, fields);
    }

    public ColumnDefinition withComment(@Nullable String value) {
        return new ColumnDefinition(name, nativeType, type, nullable, defaultValue, value, nativeId, fields);
    }

    public ColumnDefinition withNativeId(@Nullable String value) {
        return new ColumnDefinition(name, nativeType, type, nullable, defaultValue, comment, value, fields);
    }

    public ColumnDefinition withFields(List<ColumnDefinition> value) {
        return new ColumnDefinition(name, nativeType, type, nullable, defaultValue, comment, nativeId, value);
    }
}
