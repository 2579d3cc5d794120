package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.ValueFamily;

/** Which figures are computed for a column. */
record ColumnPlan(String name, ValueFamily family, boolean countsOnly) {
    ColumnPlan reducedToCounts() {
        return new ColumnPlan(name, family, true);
    }

    boolean hasFrequentValues() {
        return !countsOnly && family != ValueFamily.BINARY;
    }

    boolean hasExtremes() {
        return hasQuantiles() || (!countsOnly && family == ValueFamily.TEXT);
    }

    boolean hasQuantiles() {
        return hasHistogram() || (!countsOnly && family == ValueFamily.ORDERED);
    }

    boolean hasHistogram() {
        return !countsOnly && (family.isNumber() || family.isTemporal());
    }

    boolean hasLengths() {
        return !countsOnly && (family.isText() || family == ValueFamily.BINARY);
    }
}
