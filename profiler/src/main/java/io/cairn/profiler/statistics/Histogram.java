package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.ValueFamily;
import io.cairn.profiler.statistics.ColumnProfile.Bucket;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Buckets of equal width between a column's least and greatest measure. Whole numbers and dates get whole widths. */
final class Histogram {
    private static final int BUCKETS = 20;
    private static final int SECONDS_A_DAY = 86_400;
    private static final String MIDNIGHT = "T00:00:00Z";

    private Histogram() {}

    /** SQL for the bucket of the measure {@code x} in the range from {@code lo} to {@code hi}. */
    static String position(ValueFamily family) {
        int step = step(family);
        return step == 0
                ? "case when hi = lo then 0 else floor((x - lo) * " + BUCKETS + " / (hi - lo)) end"
                : "floor((x - lo) / ((floor((hi - lo) / " + BUCKETS * step + ") + 1) * " + step + "))";
    }

    /** Empty buckets are included. */
    static List<Bucket> of(ValueFamily family, Figure range, List<Figure> buckets, Scale scale) {
        BigDecimal low = range.number(0);
        BigDecimal span = range.number(1).subtract(low);
        BigDecimal width = width(span, step(family));
        int size = span.signum() == 0
                ? 1
                : Math.min(BUCKETS, span.divideToIntegralValue(width).intValue() + 1);
        long[] counts = new long[size];
        for (Figure bucket : buckets) {
            counts[(int) Math.min(bucket.count(0), size - 1)] += bucket.count(1);
        }
        List<Bucket> histogram = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            BigDecimal from = low.add(width.multiply(BigDecimal.valueOf(i)));
            histogram.add(new Bucket(bound(family, from), bound(family, from.add(width)), scale.apply(counts[i])));
        }
        return histogram;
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
