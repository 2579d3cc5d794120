package io.cairn.profiler.classify;

import io.cairn.core.schema.LogicalType;
import java.util.List;

/**
 * What the classifier is told of a column.
 *
 * @param siblings the names of the table's columns; the column's own may be among them
 * @param values values that are not null, as text, with nested ones as JSON; empty if none could be read
 */
public record ColumnSample(
        String table, String name, LogicalType type, List<String> siblings, boolean foreignKey, List<String> values) {

    public ColumnSample {
        siblings = List.copyOf(siblings);
        values = List.copyOf(values);
    }

    /** A column whose siblings and keys are not known. */
    public static ColumnSample of(String table, String name, LogicalType type, List<String> values) {
        return new ColumnSample(table, name, type, List.of(), false, values);
    }

    /** Leaves the values out, so that a sample is safe to log. */
    @Override
    public String toString() {
        return table + "." + name + " " + type + " with " + values.size() + " values";
    }
}
