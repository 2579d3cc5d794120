package io.cairn.catalog.inventory;

import io.cairn.catalog.store.Stored;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column or nested field in the form in which it is stored. */
record ColumnRow(
        String path,
        int ordinal,
        String nativeType,
        String logicalType,
        boolean nullable,
        @Nullable String defaultValue,
        @Nullable String comment,
        @Nullable String nativeId) {

    /** Each column, followed by its nested fields. */
    static List<ColumnRow> flatten(List<ColumnDefinition> columns) {
        List<ColumnRow> rows = new ArrayList<>(columns.size());
        flatten("", columns, rows);
        return rows;
    }

    private static void flatten(String prefix, List<ColumnDefinition> columns, List<ColumnRow> rows) {
        int ordinal = 0;
        for (ColumnDefinition column : columns) {
            String path = prefix.concat(Stored.text(Fqn.quote(column.name())));
            rows.add(new ColumnRow(
                    path,
                    ++ordinal,
                    Stored.text(column.nativeType()),
                    Stored.text(column.type().toString()),
                    column.nullable(),
                    Stored.textOrNull(column.defaultValue()),
                    Stored.textOrNull(column.comment()),
                    column.nativeId()));
            if (!column.fields().isEmpty()) {
                flatten(path + ".", column.fields(), rows);
            }
        }
    }

    /** Whether the two belong to the same version of a schema. Comments and defaults do not make a new one. */
    boolean hasShapeOf(ColumnRow other) {
        return path.equals(other.path)
                && ordinal == other.ordinal
                && nativeType.equals(other.nativeType)
                && nullable == other.nullable;
    }
}
