package io.cairn.services.impact;

/** How a change reaches an asset. */
public enum Effect {
    /** A column takes its values from the one before it on the path. */
    VALUES,
    /** A dataset's rows are filtered, joined, grouped or sorted by the column before it on the path. */
    ROWS,
    /** A dataset reads the dataset before it on the path. */
    READS
}
