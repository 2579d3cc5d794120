package io.cairn.profiler.statistics;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import io.cairn.core.schema.DatasetDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The size of a table, by which a sample is planned.
 *
 * @param exact whether the rows were counted, or are the source's estimate
 */
record RowCount(long rows, boolean exact, Optional<String> fingerprint) {
    /** From this size a table is not read whole, not even to count it. */
    private static final long HUGE = 50_000_000;

    /** Counts, unless the source's estimate says that the table is huge. A low estimate may just be stale. */
    static RowCount of(SourceTable table, DatasetDefinition dataset, ProfileOptions options) {
        Long estimate = dataset.estimatedRows();
        return estimate != null && estimate > Math.max(HUGE, options.sampleRows())
                ? new RowCount(estimate, false, Optional.empty())
                : counted(table);
    }

    static RowCount counted(SourceTable table) {
        Optional<String> fingerprint = table.contents().fingerprint();
        try {
            return counted(table, fingerprint);
        } catch (CairnException e) {
            if (fingerprint.isPresent() && SourceTable.mayBeOneColumn(e)) {
                return counted(table, Optional.empty());
            }
            throw e;
        }
    }

    private static RowCount counted(SourceTable table, Optional<String> fingerprint) {
        List<@Nullable String> row = new ArrayList<>();
        String aggregates = "count(*)" + fingerprint.map(", "::concat).orElse("");
        table.query("select " + aggregates + " from " + table.contents().table(), row::addAll);
        return new RowCount(Long.parseLong(requireNonNull(row.get(0))), true, fingerprint.map(sql -> row.toString()));
    }

    double fraction(long wanted) {
        return rows <= wanted ? 1 : (double) wanted / rows;
    }
}
