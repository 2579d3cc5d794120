package io.cairn.crawler.deep;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.profiles.ProfileState;
import io.cairn.connectors.spi.Session;
import io.cairn.profiler.statistics.TableProfiler;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One dataset's way through both stages. The stages do not overlap, and each gives a turn to one thread. */
final class Turn {
    /**
     * What the classification learnt of a dataset whose rows it reached.
     *
     * @param session the one that the profiler reads through
     * @param checked the ids of the columns whose values the classifier has seen
     * @param marker null if the next crawl must read the dataset again in any case
     */
    record Reading(
            Session session,
            Target target,
            TableProfiler profiler,
            boolean unchanged,
            Set<Long> checked,
            @Nullable String marker,
            String basis) {}

    /** What the classification made of a dataset. */
    enum Outcome {
        /** The stage failed before it came to this dataset. */
        NOT_CLASSIFIED,
        READ,
        EXCLUDED,
        OUT_OF_TIME,
        NO_ROWS,
        FAILED
    }

    private final Dataset dataset;
    private final ProfileState state;
    private Outcome outcome = Outcome.NOT_CLASSIFIED;
    private @Nullable Reading reading;

    Turn(Dataset dataset, ProfileState state) {
        this.dataset = dataset;
        this.state = state;
    }

    Dataset dataset() {
        return dataset;
    }

    ProfileState state() {
        return state;
    }

    Outcome outcome() {
        return outcome;
    }

    @Nullable
    Reading reading() {
        return reading;
    }

    void read(Reading result) {
        outcome = Outcome.READ;
        reading = result;
    }

    void notRead(Outcome reason) {
        outcome = reason;
    }

    String name() {
        return dataset.fqn().toString();
    }
}
