package io.cairn.catalog.model;

/** How much of a statement its lineage accounts for. */
public enum Understanding {
    FULL,
    PARTIAL,
    NONE
}
