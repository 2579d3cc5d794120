package io.cairn.ingest;

import io.cairn.connectors.load.Strategy;
import java.math.BigDecimal;
import java.util.Optional;

/** Holds a replace that would leave its target with too few of the rows that it has now. */
record ShrinkLimit(long rowsNow, double maxPercent) {
    static Optional<ShrinkLimit> of(Ends ends, Blueprint blueprint) {
        Double percent = ends.request().write().maxShrinkPercent();
        boolean applies = blueprint.strategy() == Strategy.REPLACE
                && blueprint.main().exists()
                && !ends.request().force();
        return percent != null && applies
                ? Optional.of(new ShrinkLimit(ends.target().countRows(), percent))
                : Optional.empty();
    }

    Optional<Hold> check(long rowsAfter) {
        if ((rowsNow - rowsAfter) * 100.0 <= maxPercent * rowsNow) {
            return Optional.empty();
        }
        return Optional.of(new Hold(
                Hold.Reason.SHRINK,
                "The target would shrink from " + rowsNow + " rows to " + rowsAfter
                        + ", by more than the max_shrink_percent of "
                        + BigDecimal.valueOf(maxPercent).stripTrailingZeros().toPlainString()
                        + ". Check the source, or run with --force."));
    }
}
