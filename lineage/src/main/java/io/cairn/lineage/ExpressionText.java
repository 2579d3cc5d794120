package io.cairn.lineage;

/** The text of an expression, always taken from the statement that was analysed. */
public interface ExpressionText {
    String asWritten();

    /** On one line, with {@code ?} for each literal and without comments. */
    String scrubbed();
}
