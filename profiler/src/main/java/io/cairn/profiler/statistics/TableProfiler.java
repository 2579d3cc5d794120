package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.DatasetDefinition;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Samples and profiles one dataset, within one time budget. Like its session, it is for one thread at a time.
 *
 * <p>A method that cannot read the dataset throws a {@link CairnException} whose message holds no value and does not
 * name the dataset. Unless its code is {@code SOURCE_UNREACHABLE}, the session can go on to the next one.
 */
public sealed interface TableProfiler permits SqlProfiler, SummaryProfiler {
    /** Empty if the source has no rows to give for this dataset. Reads none yet, but may fail as the methods do. */
    static Optional<TableProfiler> of(Session session, DatasetDefinition dataset, ProfileOptions options) {
        return session.contents(dataset)
                .map(contents -> contents instanceof SqlContents sql
                        ? new SqlProfiler(sql, dataset, options)
                        : new SummaryProfiler((SummarizedContents) contents, dataset, options));
    }

    /** Whether the rows, the columns and the sample size are certain to be as they were when the marker was taken. */
    boolean isUnchangedSince(String marker);

    /**
     * A short token to store with the profile; empty if the source cannot tell a change. It is taken before any value
     * is read, so a write during the profile counts as a change the next time.
     */
    Optional<String> changeMarker();

    ValueSample sampleValues();

    /**
     * Computes the statistics.
     *
     * @param countsOnly picks by name the sensitive and unchecked columns, of which no value leaves the source
     */
    TableProfile profile(Predicate<String> countsOnly);
}
