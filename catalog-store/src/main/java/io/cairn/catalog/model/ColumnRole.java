package io.cairn.catalog.model;

/** What happens to a column's values on their way into another, from the least change to the most. */
public enum ColumnRole {
    COPY,
    TRANSFORM,
    AGGREGATE,
    MASKED
}
