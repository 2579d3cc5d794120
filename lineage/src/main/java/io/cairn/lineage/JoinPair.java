package io.cairn.lineage;

/** Two columns compared for equality. The one whose dotted name sorts first is on the left. */
public record JoinPair(ColumnName left, ColumnName right) {}
