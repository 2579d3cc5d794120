package io.cairn.profiler.statistics;

/**
 * Turns counts in the rows that were read into counts in the table.
 *
 * @param read the number of rows that a query read
 * @param rows the number of rows in the table
 */
record Scale(long read, long rows) {
    boolean isWhole() {
        return read >= rows;
    }

    long apply(long count) {
        return isWhole() ? count : Math.round((double) count * rows / read);
    }
}
