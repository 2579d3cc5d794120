package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.ValueFamily;
import io.cairn.profiler.statistics.ColumnProfile.Bucket;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Buckets of equal width between a column's least and greatest measure. Whole numbers and dates get whole widths. */
final class Histogram {
    static final int BUCKETS = 20;
    private static final int SECONDS_A_DAY = 86_400;
    private static final String MIDNIGHT = "T00:00:00Z";

    private Histogram() {}

    /** SQL for the bucket of the measure {@code x} in the range from {@code lo} to {@code hi}. */
    static String position(ValueFamily family, String x, String lo, String hi) {
        int step = step(family);
        String offset = "(" + x + " - " + lo + ")";
        String span = "(" + hi + " - " + lo + ")";
        return step == 0
                ? "case when " + span + " = 0 then " + offset + " * 0 else floor(" + offset + " * " + BUCKETS + " / "
                        + span + ") end"
                : "floor(" + offset + " / ((floor(" + span + " / " + BUCKETS * step + ") + 1) * " + step + "))";
    }

    /** Empty buckets are included. */
    static List<Bucket> of(ValueFamily family, Figure range, List<Figure> buckets, Scale scale) {
        long[] counts = new long[BUCKETS];
        for (Figure bucket : buckets) {
            counts[(int) Math.min(bucket.count(0), BUCKETS - 1)] += bucket.count(1);
        }
        return of(family, range.number(0), range.number(1), counts, scale);
    }

    /** @param counts by {@link #position} */
    static List<Bucket> of(ValueFamily family, BigDecimal low, BigDecimal high, long[] counts, Scale scale) {
        BigDecimal span = high.subtract(low);
        BigDecimal width = width(span, step(family));
        int size = span.signum() == 0
                ? 1
                : Math.min(BUCKETS, span.divideToIntegralValue(width).intValue() + 1);
        List<Bucket> histogram = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            BigDecimal from = low.add(width.multiply(BigDecimal.valueOf(i)));
            long count = Arrays.stream(counts, i, i == size - 1 ? counts.length : i + 1)
                    .sum();
            histogram.add(new Bucket(bound(family, from), bound(family, from.add(width)), scale.apply(count)));
        }
        return histogram;
    }

    /** A measure that an engine interpolated, as a value that the column could hold. */
    static String nearestValue(ValueFamily family, BigDecimal measure) {
        BigDecimal step = BigDecimal.valueOf(step(family));
        return bound(
                family,
                step.signum() == 0
                        ? measure
                        : measure.divide(step, 0, RoundingMode.HALF_EVEN).multiply(step));
    }

    private static int step(ValueFamily family) {
        return switch (family) {
            case INTEGER -> 1;
            case DATE -> SECONDS_A_DAY;
            default -> 0;
        };
    }

    private static BigDecimal width(BigDecimal span, int step) {
        return step == 0
                ? span.divide(BigDecimal.valueOf(BUCKETS))
                : span.divide(BigDecimal.valueOf((long) BUCKETS * step), 0, RoundingMode.FLOOR)
                        .add(BigDecimal.ONE)
                        .multiply(BigDecimal.valueOf(step));
    }

    private static String bound(ValueFamily family, BigDecimal measure) {
        if (!family.isTemporal()) {
            return tidy(measure.round(MathContext.DECIMAL128)).toString();
        }
        String instant = Instant.ofEpochSecond(measure.longValue()).toString();
        return family == ValueFamily.DATE ? instant.replace(MIDNIGHT, "") : instant;
    }

    /** Drops zeros after the point, but writes out those before it unless there are very many. */
    static BigDecimal tidy(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 && stripped.scale() > -BUCKETS ? stripped.setScale(0) : stripped;
    }
}
