package io.cairn.connectors.logfiles;

/**
 * A line of a file, without its line end.
 *
 * @param start where it starts among the file's {@link LogBytes}
 * @param ended false for a last line that may still be being written
 */
record Line(String text, long number, long start, boolean ended) {}
