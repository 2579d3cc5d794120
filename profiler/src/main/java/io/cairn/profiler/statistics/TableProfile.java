package io.cairn.profiler.statistics;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one dataset.
 *
 * @param rowsExact whether the rows were counted, as they may be even when the columns' figures are estimates
 * @param estimated whether the columns' figures are estimates; their counts are then scaled to the whole table
 * @param sampledRows the size of the sample, if one was taken
 * @param columns in the dataset's order, without those of which nothing could be learnt
 * @param failures by column name, why a column is missing or has only counts; free of values
 */
public record TableProfile(
        long rows,
        boolean rowsExact,
        boolean estimated,
        @Nullable Long sampledRows,
        List<ColumnProfile> columns,
        Map<String, String> failures) {

    public TableProfile {
        columns = List.copyOf(columns);
        failures = Collections.unmodifiableMap(new LinkedHashMap<>(failures));
    }

    public Optional<ColumnProfile> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    /** This profile with the chosen columns reduced to their counts. */
    public TableProfile countsOnly(Predicate<String> chosen) {
        List<ColumnProfile> reduced = columns.stream()
                .map(column -> chosen.test(column.name()) ? column.countsOnly() : column)
                .toList();
        return new TableProfile(rows, rowsExact, estimated, sampledRows, reduced, failures);
    }
}
