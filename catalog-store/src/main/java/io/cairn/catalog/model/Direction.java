package io.cairn.catalog.model;

/** Which way to follow lineage. */
public enum Direction {
    UPSTREAM,
    DOWNSTREAM
}
