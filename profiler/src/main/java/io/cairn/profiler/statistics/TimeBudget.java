package io.cairn.profiler.statistics;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;
import java.util.function.Function;

/** The time that is left for one table. Only time spent at the source counts, so that stages may lie far apart. */
final class TimeBudget {
    private final Duration total;
    private Duration left;

    TimeBudget(Duration total) {
        this.total = total;
        this.left = total;
    }

    /** Gives the work the time that is left as its limit. */
    <T> T spend(Function<Duration, T> work) {
        if (left.isNegative() || left.isZero()) {
            throw new CairnException(
                    ErrorCode.SOURCE_TIMEOUT,
                    "Its " + total.toSeconds()
                            + " s ran out. Raise profile.table_seconds or lower profile.sample_rows.");
        }
        long start = System.nanoTime();
        try {
            return work.apply(left);
        } finally {
            left = left.minusNanos(System.nanoTime() - start);
        }
    }
}
