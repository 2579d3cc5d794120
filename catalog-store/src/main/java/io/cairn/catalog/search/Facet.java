package io.cairn.catalog.search;

/** A way to count hits. Each has a filter of the same name. */
public enum Facet {
    SOURCE,
    /** The name of a {@link io.cairn.core.schema.DatasetKind}, or {@code COLUMN}. */
    KIND,
    TAG,
    OWNER
}
