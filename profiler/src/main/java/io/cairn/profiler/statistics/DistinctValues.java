package io.cairn.profiler.statistics;

import java.util.Map;

/**
 * Estimates the number of distinct values in a table from a uniform sample of its rows, by the stabilised second-order
 * jackknife of Haas and Stokes, which allows for values that differ greatly in frequency.
 */
final class DistinctValues {
    /** Values seen more often are certain to be in any sample, and are set aside so that they do not skew the rest. */
    private static final int COMMON = 50;

    /** A sketch may be off by 5%, so this share of different values cannot be told from all. */
    private static final double ALL_DIFFERENT = 0.95;

    private DistinctValues() {}

    /**
     * @param frequencies for each number of times that a value was seen, how many values were seen that often
     * @param fraction the part of the rows that was read
     */
    static long estimate(Map<Long, Long> frequencies, double fraction) {
        long common = 0;
        long rare = 0;
        double rareRows = 0;
        double pairs = 0;
        for (Map.Entry<Long, Long> entry : frequencies.entrySet()) {
            double times = entry.getKey().doubleValue();
            if (times > COMMON) {
                common += entry.getValue();
            } else {
                rare += entry.getValue();
                rareRows += times * entry.getValue();
                pairs += times * (times - 1) * entry.getValue();
            }
        }
        long singles = frequencies.getOrDefault(1L, 0L);
        if (singles == 0 || fraction >= 1) {
            return common + rare;
        }
        double population = rareRows / fraction;
        double coverage = 1 - (1 - fraction) * singles / rareRows;
        double firstOrder = rare / coverage;
        double skew = Math.max(0, firstOrder * pairs / (rareRows * rareRows) + firstOrder / population - 1);
        double secondOrder = (rare - singles * (1 - fraction) * Math.log1p(-fraction) * skew / fraction) / coverage;
        // The most that can hide behind a value seen once is one new value for each row that it stands for.
        return common + Math.round(Math.min(secondOrder, rare + singles * (1 - fraction) / fraction));
    }

    /**
     * An estimate from a sketch of a sample, which knows no frequencies, and so takes all values to be equally frequent.
     *
     * @param seen the different values among the {@code sampled} ones, of {@code total} in the table
     */
    static long extrapolate(long seen, long sampled, long total) {
        if (sampled >= total || seen == 0) {
            return seen;
        }
        if (seen >= sampled * ALL_DIFFERENT) {
            return total;
        }
        double missed = Math.log1p(-(double) sampled / total);
        double low = (double) seen;
        double high = (double) total;
        while (high - low > 0.1 + high * 1e-9) {
            double guess = (low + high) / 2;
            if (-guess * Math.expm1(missed * total / guess) < (double) seen) {
                low = guess;
            } else {
                high = guess;
            }
        }
        return Math.round(low);
    }
}
