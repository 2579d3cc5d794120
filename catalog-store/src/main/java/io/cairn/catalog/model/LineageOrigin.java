package io.cairn.catalog.model;

/** Where the knowledge of an edge comes from. */
public enum LineageOrigin {
    VIEW,
    QUERY_LOG,
    LOAD,
    SOURCE,
    OPENLINEAGE,
    DBT,
    MANUAL
}
