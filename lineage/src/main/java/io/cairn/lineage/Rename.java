package io.cairn.lineage;

/** A table's name before and after. */
public record Rename(TableName from, TableName to) {}
