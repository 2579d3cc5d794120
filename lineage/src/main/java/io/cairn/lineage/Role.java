package io.cairn.lineage;

/** How a value is derived from a source column, weakest first. Over several steps the strongest counts. */
public enum Role {
    COPY,
    TRANSFORM,
    AGGREGATE
}
