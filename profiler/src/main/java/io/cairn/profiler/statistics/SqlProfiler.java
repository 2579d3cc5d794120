package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.contents.ValueFamily;
import io.cairn.core.schema.DatasetDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Profiles a table in two scans: one counts its rows, and one computes all else from the rows or a sample of them. */
final class SqlProfiler implements TableProfiler {
    /** A sample this many times smaller than planned shows that the source's estimate of the rows is stale. */
    private static final int STALE_RATIO = 10;

    private final SourceTable table;
    private final DatasetDefinition dataset;
    private final ProfileOptions options;
    private @Nullable String version;
    private @Nullable RowCount count;

    SqlProfiler(SqlContents contents, DatasetDefinition dataset, ProfileOptions options) {
        this.table = new SourceTable(contents, new TimeBudget(options.tableBudget()));
        this.dataset = dataset;
        this.options = options;
    }

    @Override
    public boolean isUnchangedSince(String marker) {
        ChangeMarker earlier = ChangeMarker.parse(marker);
        return ChangeMarker.agree(earlier.version(), version())
                || (!earlier.fingerprint().isEmpty() && ChangeMarker.agree(earlier.fingerprint(), fingerprint()));
    }

    @Override
    public Optional<String> changeMarker() {
        return new ChangeMarker(version(), fingerprint()).text();
    }

    @Override
    public ValueSample sampleValues() {
        return new ValueSampler(table, count(), dataset.columns()).sample();
    }

    @Override
    public TableProfile profile(Predicate<String> countsOnly) {
        List<ColumnPlan> plans = dataset.columns().stream()
                .map(column ->
                        new ColumnPlan(column.name(), ValueFamily.of(column.type()), countsOnly.test(column.name())))
                .toList();
        long sampleRows = options.sampleRowsFor(plans.size());
        TableProfile profile = new ProfileRun(table, count(), sampleRows).profile(plans);
        if (!profile.rowsExact() && profile.rows() * STALE_RATIO < count().rows()) {
            return new ProfileRun(table, RowCount.counted(table), sampleRows).profile(plans);
        }
        return profile;
    }

    private String version() {
        if (version == null) {
            version = ChangeMarker.proof(table.contents().version(), dataset, options);
        }
        return version;
    }

    private String fingerprint() {
        return ChangeMarker.proof(count().fingerprint(), dataset, options);
    }

    private RowCount count() {
        if (count == null) {
            // The version must be older than every row that is read.
            version();
            count = RowCount.of(table, dataset, options);
        }
        return count;
    }
}
