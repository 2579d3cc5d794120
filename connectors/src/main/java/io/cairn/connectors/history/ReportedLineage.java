package io.cairn.connectors.history;

import io.cairn.core.CairnException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lineage that a source records by itself. Reading a span of time twice does no harm. */
@FunctionalInterface
public interface ReportedLineage {
    /** Values went from one column into another. */
    record ColumnFlow(String from, String to) {}

    /** Rows went from one dataset into another. Both are paths below the source. */
    record Flow(List<String> from, List<String> to, Set<ColumnFlow> columns, Instant seenAt) {}

    /**
     * What a reading saw.
     *
     * @param resumeAt the time before which nothing more will arrive; null if the next reading must start as this one did
     */
    record Reading(Visibility visibility, @Nullable Instant resumeAt) {}

    /**
     * Streams the flows since a time, or since the source's usual look-back. A lack of rights is reported, not thrown.
     *
     * @throws CairnException if the reading cannot go on
     */
    Reading read(@Nullable Instant since, Consumer<Flow> flows);
}
