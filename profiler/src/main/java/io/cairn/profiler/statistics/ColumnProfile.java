package io.cairn.profiler.statistics;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one column. A figure is null or empty if the type has none, the source gave none, or only counts
 * were wanted. Values are in the source's own spelling; text is cut to 256 characters.
 *
 * @param distinct the number of different values, null apart
 * @param deviation the sample standard deviation
 * @param unmeasured how many values are left out of the mean, deviation and histogram: NaN, infinities and the like
 * @param frequentValues the most frequent first
 */
public record ColumnProfile(
        String name,
        @Nullable Long nulls,
        @Nullable Long distinct,
        @Nullable String min,
        @Nullable String max,
        @Nullable BigDecimal mean,
        @Nullable BigDecimal deviation,
        @Nullable Long unmeasured,
        @Nullable Lengths lengths,
        List<Quantile> quantiles,
        List<Bucket> histogram,
        List<FrequentValue> frequentValues) {

    /** In characters, or in bytes for binary values. */
    public record Lengths(long min, long max, double mean) {}

    /** The least value that at least this percentage of the values do not exceed. */
    public record Quantile(int percent, String value) {}

    /** Holds the values from {@code from} up to but not including {@code to}; the last one includes it. */
    public record Bucket(String from, String to, long count) {}

    public record FrequentValue(String value, long count) {}

    public ColumnProfile {
        quantiles = List.copyOf(quantiles);
        histogram = List.copyOf(histogram);
        frequentValues = List.copyOf(frequentValues);
    }

    static ColumnProfile of(
            String name, @Nullable Long nulls, @Nullable Long distinct, @Nullable String min, @Nullable String max) {
        return new ColumnProfile(
                name, nulls, distinct, min, max, null, null, null, null, List.of(), List.of(), List.of());
    }

    /** All that may be kept for a sensitive column: its nulls and its number of distinct values. */
    public ColumnProfile countsOnly() {
        return of(name, nulls, distinct, null, null);
    }
}
