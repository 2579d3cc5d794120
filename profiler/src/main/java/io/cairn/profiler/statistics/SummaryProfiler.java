package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.contents.SummarizedContents.ColumnSummary;
import io.cairn.connectors.contents.SummarizedContents.Summary;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Turns a source's own statistics into a profile. */
final class SummaryProfiler implements TableProfiler {
    private final SummarizedContents contents;
    private final List<ColumnDefinition> columns;
    private final TimeBudget budget;
    private final String version;

    SummaryProfiler(SummarizedContents contents, DatasetDefinition dataset, ProfileOptions options) {
        this.contents = contents;
        this.columns = dataset.columns();
        this.budget = new TimeBudget(options.tableBudget());
        this.version = ChangeMarker.proof(contents.version(), dataset, options);
    }

    @Override
    public boolean isUnchangedSince(String marker) {
        return ChangeMarker.agree(ChangeMarker.parse(marker).version(), version);
    }

    @Override
    public Optional<String> changeMarker() {
        return new ChangeMarker(version, "").text();
    }

    @Override
    public ValueSample sampleValues() {
        SampledValues values = new SampledValues(columns);
        return budget.spend(limit -> {
            contents.sample(SampledValues.ROWS, limit, row -> values.add(columns, row));
            return values.finish(Set.of());
        });
    }

    @Override
    public TableProfile profile(Predicate<String> countsOnly) {
        Summary summary = budget.spend(contents::summary);
        List<ColumnProfile> profiles = new ArrayList<>();
        for (ColumnDefinition column : columns) {
            ColumnSummary known = summary.columns().get(column.name());
            if (known != null) {
                profiles.add(ColumnProfile.of(
                        column.name(),
                        known.nulls(),
                        known.distinct(),
                        Figure.shown(known.min()),
                        Figure.shown(known.max())));
            }
        }
        return new TableProfile(summary.rows(), summary.exact(), !summary.exact(), null, profiles, Map.of())
                .countsOnly(countsOnly);
    }
}
