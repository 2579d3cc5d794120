package io.cairn.catalog.lineage;

import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Understanding;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** Every dataset named, with the columns named in it, by the end of the edge that it is at. */
    void collectNames(Map<List<String>, Set<String>> upstream, Map<List<String>, Set<String>> downstream) {
        for (DatasetEdge edge : datasetEdges) {
            upstream.putIfAbsent(edge.from(), new LinkedHashSet<>());
            downstream.putIfAbsent(edge.to(), new LinkedHashSet<>());
        }
        for (ColumnEdge edge : columnEdges) {
            add(upstream, edge.from());
            add(downstream, edge.to());
        }
        indirectEdges.forEach(edge -> add(upstream, edge.from()));
    }

    private static void add(Map<List<String>, Set<String>> names, ColumnName name) {
        names.computeIfAbsent(name.dataset(), unused -> new LinkedHashSet<>()).add(name.column());
    }
}
