package io.cairn.core.schema;

/** What sort of thing a dataset is. A partitioned table is a table; a foreign table is an external one. */
public enum DatasetKind {
    TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    EXTERNAL_TABLE,
    FILE,
    TOPIC,
    COLLECTION,
    /** Named by some SQL, but not catalogued. */
    PLACEHOLDER,
    /** A use of data outside any database, such as a dashboard. */
    EXPOSURE
}
