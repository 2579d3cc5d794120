package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.Approximations;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the profile queries for one table and gathers their results. */
final class ProfileRun {
    private final SourceTable table;
    private final RowCount count;
    private final long sampleRows;
    private final List<ColumnProfile> profiles = new ArrayList<>();
    private final Map<String, String> failures = new LinkedHashMap<>();

    /** That of the first group of columns, which sets the table's number of rows for the others. */
    private @Nullable Scale firstScale;

    ProfileRun(SourceTable table, RowCount count, long sampleRows) {
        this.table = table;
        this.count = count;
        this.sampleRows = sampleRows;
    }

    TableProfile profile(List<ColumnPlan> columns) {
        try {
            ColumnGroups.forEach(columns, table.dialect().maxColumns(), this::profileGroup, this::salvage);
        } catch (CairnException e) {
            if (e.code() != ErrorCode.SOURCE_TIMEOUT || profiles.isEmpty()) {
                throw e;
            }
            // The groups that were done in time are kept.
            Set<String> done = profiles.stream().map(ColumnProfile::name).collect(Collectors.toSet());
            columns.stream()
                    .filter(column -> !done.contains(column.name()))
                    .forEach(column -> failures.putIfAbsent(column.name(), e.getMessage()));
        }
        Scale scale = firstScale == null ? new Scale(0, count.rows()) : firstScale;
        Long sampled = isSampled() ? Long.valueOf(scale.read()) : null;
        boolean estimated = isSampled() || table.contents().approximations().isPresent();
        return new TableProfile(scale.rows(), count.exact(), estimated, sampled, profiles, failures);
    }

    private void salvage(ColumnPlan column, CairnException failure) {
        failures.putIfAbsent(column.name(), failure.getMessage());
        if (!column.countsOnly()) {
            ColumnGroups.forEach(List.of(column.reducedToCounts()), this::profileGroup, this::salvage);
        }
    }

    private void profileGroup(List<ColumnPlan> group) {
        table.contents().approximations().ifPresentOrElse(sketches -> sketch(group, sketches), () -> measure(group));
    }

    private void sketch(List<ColumnPlan> group, Approximations sketches) {
        SketchQuery query = new SketchQuery(table, sketches, table.from(count, sampleRows), group);
        keep(group, query.run(), query::profile);
    }

    private void measure(List<ColumnPlan> group) {
        List<Figure> figures = new ArrayList<>();
        table.query(
                ProfileQuery.of(table.dialect(), table.from(count, sampleRows), group),
                row -> figures.add(Figure.of(row)));
        long read = figures.stream()
                .filter(figure -> figure.part() == Figure.Part.ROWS)
                .mapToLong(figure -> figure.count(0))
                .sum();
        Map<Integer, List<Figure>> byColumn = figures.stream().collect(Collectors.groupingBy(Figure::column));
        keep(
                group,
                read,
                (i, scale) -> new ColumnFigures(group.get(i), byColumn.getOrDefault(i, List.of()), scale).profile());
    }

    private void keep(List<ColumnPlan> group, long read, BiFunction<Integer, Scale, ColumnProfile> column) {
        Scale scale = scale(read);
        if (firstScale == null) {
            firstScale = scale;
        }
        // An empty sample of a table that has rows tells nothing of its columns.
        for (int i = 0; i < group.size() && (scale.read() > 0 || !isSampled()); i++) {
            profiles.add(column.apply(i, scale));
        }
    }

    private Scale scale(long read) {
        if (!isSampled()) {
            return new Scale(read, read);
        }
        if (firstScale != null) {
            return new Scale(read, firstScale.rows());
        }
        return new Scale(read, count.exact() ? count.rows() : Math.round(read / count.fraction(sampleRows)));
    }

    private boolean isSampled() {
        return count.rows() > sampleRows;
    }
}
