package io.cairn.connectors.load;

import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a load's source, batch or target.
 *
 * @param nativeType the type in the system's own DDL. A target is shown a source's only when both are the same engine
 *     and the values pass unchanged.
 */
public record Column(
        String name,
        LogicalType type,
        boolean nullable,
        @Nullable String nativeType) {
    /** A nullable column with no native type. */
    public static Column of(String name, LogicalType type) {
        return new Column(name, type, true, null);
    }

    public static Column text(String name) {
        return of(name, LogicalType.of(Kind.STRING));
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    public Storage storage() {
        return Storage.of(type);
    }

    public Column withName(String value) {
        return new Column(value, type, nullable, nativeType);
    }

    /** Forgets the native type, which described the old one. */
    public Column withType(LogicalType value) {
        return new Column(name, value, nullable, null);
    }

    public Column withNullable(boolean value) {
        return new Column(name, type, value, nativeType);
    }

    public Column withNativeType(@Nullable String value) {
        return new Column(name, type, nullable, value);
    }
}
