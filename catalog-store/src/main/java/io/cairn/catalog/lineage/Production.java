package io.cairn.catalog.lineage;

import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Understanding;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that one producer, such as a view or a logged statement, says about lineage. Datasets are named by their paths
 * below the source.
 *
 * @param producer tells it from the source's other producers of the same origin; at most 200 characters
 * @param problem what was not understood, if anything
 * @param seenAt when the statement was last known to be in use
 */
public record Production(
        String producer,
        @Nullable String statement,
        Understanding understanding,
        @Nullable String problem,
        Instant seenAt,
        List<DatasetEdge> datasetEdges,
        List<ColumnEdge> columnEdges,
        List<IndirectEdge> indirectEdges) {

    /** Rows flow from one dataset into another. */
    public record DatasetEdge(List<String> from, List<String> to) {}

    /** A column of a dataset. */
    public record ColumnName(List<String> dataset, String column) {}

    /** Values flow from one column into another. */
    public record ColumnEdge(
            ColumnName from,
            ColumnName to,
            ColumnRole role,
            @Nullable String expression,
            boolean carriesValues) {}

    /** A column chooses or arranges the rows of a dataset. */
    public record IndirectEdge(ColumnName from, List<String> to, Clause clause) {}

    /** Every dataset named, with the columns named in it. */
    void collectNames(Map<List<String>, Set<String>> names) {
        Function<List<String>, Set<String>> columnsOf =
                dataset -> names.computeIfAbsent(dataset, unused -> new LinkedHashSet<>());
        for (DatasetEdge edge : datasetEdges) {
            names.putIfAbsent(edge.from(), new LinkedHashSet<>());
            names.putIfAbsent(edge.to(), new LinkedHashSet<>());
        }
        for (ColumnEdge edge : columnEdges) {
            columnsOf.apply(edge.from().dataset()).add(edge.from().column());
            columnsOf.apply(edge.to().dataset()).add(edge.to().column());
        }
        for (IndirectEdge edge : indirectEdges) {
            columnsOf.apply(edge.from().dataset()).add(edge.from().column());
        }
    }
}
