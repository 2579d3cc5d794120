package io.cairn.lineage;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table's canonical name and, where known, its columns in order. */
public final class TableSchema {
    private final TableName name;
    private final @Nullable List<String> columns;

    private TableSchema(TableName name, @Nullable List<String> columns) {
        this.name = name;
        this.columns = columns;
    }

    public static TableSchema of(TableName name, List<String> columns) {
        return new TableSchema(name, List.copyOf(columns));
    }

    public static TableSchema withUnknownColumns(TableName name) {
        return new TableSchema(name, null);
    }

    public TableName name() {
        return name;
    }

    public Optional<List<String>> columns() {
        return Optional.ofNullable(columns);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof TableSchema that
                        && name.equals(that.name)
                        && Objects.equals(columns, that.columns));
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name + (columns == null ? "" : columns.toString());
    }
}
