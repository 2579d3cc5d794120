package io.cairn.services;

import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Run;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether the loads behind a dataset are keeping it up to date.
 *
 * @param loads all that are upstream of it, nearest first
 * @param repair the loads that are not fresh and those between them and the dataset, each after those that feed it
 */
public record Staleness(List<LoadState> loads, List<Pipeline> repair) {
    /** How a load stands. */
    public enum Health {
        FRESH,
        LATE,
        FAILED,
        HELD
    }

    /**
     * One load upstream.
     *
     * @param distance the hops from the dataset to the load's output; 0 if it writes the dataset
     * @param lateAt null if it has no schedule and no {@code freshness}
     */
    public record LoadState(
            Pipeline pipeline,
            Health health,
            int distance,
            @Nullable Instant lastSuccess,
            @Nullable Instant lateAt,
            @Nullable Run run,
            String reason) {}

    public boolean stale() {
        return !repair.isEmpty();
    }

    /** The loads that are not fresh, in the order of the repair, so that the first is where the trouble starts. */
    public List<LoadState> causes() {
        return loads.stream()
                .filter(load -> load.health() != Health.FRESH)
                .sorted(Comparator.comparing(load -> repair.indexOf(load.pipeline())))
                .toList();
    }
}
