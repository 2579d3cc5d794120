package io.cairn.core.schema;

/** The levels above a dataset. Namespaces are schemas, and may nest. */
public enum ContainerKind {
    SOURCE,
    DATABASE,
    SCHEMA
}
