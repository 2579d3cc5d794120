package io.cairn.catalog.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that tell something of a column's values. Each is null or empty if the type has none. Values are
 * text, so that no digit is lost.
 *
 * @param unmeasuredCount the values left out of the mean, deviation and histogram, such as NaN
 */
public record Figures(
        @Nullable String min,
        @Nullable String max,
        @Nullable String mean,
        @Nullable String deviation,
        @Nullable Long unmeasuredCount,
        @Nullable Lengths lengths,
        List<Quantile> quantiles,
        List<Bucket> histogram,
        List<FrequentValue> frequentValues) {

    public static final Figures NONE = new Figures(null, null, null, null, null, null, List.of(), List.of(), List.of());

    /** In characters, or in bytes for binary values. */
    public record Lengths(long min, long max, double mean) {}

    /** The least value that at least this percentage of the values do not exceed. */
    public record Quantile(int percent, String value) {}

    /** Holds the values from {@code from} up to but not including {@code to}; the last one includes it. */
    public record Bucket(String from, String to, long count) {}

    /** A value and the number of rows that have it. */
    public record FrequentValue(String value, long count) {}
}
