package io.cairn.lineage;

/** One edge: a table column from which an output column takes its value. */
public interface ColumnSource {
    ColumnName column();

    Role role();

    /**
     * True if the content can show in the output, as through a copy, {@code lower}, {@code concat}, {@code max} or
     * {@code string_agg}. False if it is only counted, hashed, measured, compared or used as a window key.
     */
    boolean carriesContent();

    /** The last expression that computed the value on this edge. */
    ExpressionText expression();
}
