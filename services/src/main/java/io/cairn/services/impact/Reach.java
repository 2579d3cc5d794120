package io.cairn.services.impact;

import io.cairn.catalog.lineage.Edges;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Direction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Walks downstream from one asset, level by level, reaching each asset once and by a shortest way. */
final class Reach {
    /** How an asset was first reached. */
    record Step(long assetId, long fromId, Effect effect) {}

    private final Edges edges;
    private final long startId;
    private final Set<Long> leftOut;
    private final Map<Long, Step> steps = new LinkedHashMap<>();
    private final List<Long> columns = new ArrayList<>();
    private final List<Long> datasets = new ArrayList<>();

    private Reach(Edges edges, long startId, Set<Long> leftOut) {
        this.leftOut = leftOut;
        this.edges = edges;
        this.startId = startId;
    }

    /** By asset id, nearest first. The start is not among them, even on a cycle. */
    static Map<Long, Step> from(Edges edges, Asset start, Set<Long> leftOut) {
        Reach reach = new Reach(edges, start.id(), leftOut);
        (start instanceof Column ? reach.columns : reach.datasets).add(start.id());
        while (!reach.columns.isEmpty() || !reach.datasets.isEmpty()) {
            reach.nextLevel();
        }
        return reach.steps;
    }

    private void nextLevel() {
        List<Long> fromColumns = List.copyOf(columns);
        List<Long> fromDatasets = List.copyOf(datasets);
        columns.clear();
        datasets.clear();
        inOrder(edges.columnLinks(fromColumns, Direction.DOWNSTREAM))
                .forEach(link -> add(link.downstreamId(), link.upstreamId(), Effect.VALUES));
        inOrder(edges.indirectFrom(fromColumns))
                .forEach(link -> add(link.downstreamDatasetId(), link.columnId(), Effect.ROWS));
        inOrder(edges.datasetLinks(fromDatasets, Direction.DOWNSTREAM))
                .forEach(link -> add(link.downstreamId(), link.upstreamId(), Effect.READS));
    }

    private void add(long assetId, long fromId, Effect effect) {
        if (assetId != startId
                && !leftOut.contains(assetId)
                && steps.putIfAbsent(assetId, new Step(assetId, fromId, effect)) == null) {
            (effect == Effect.VALUES ? columns : datasets).add(assetId);
        }
    }

    private static <L> Stream<L> inOrder(Map<Long, List<L>> linksById) {
        return new TreeMap<>(linksById).values().stream().flatMap(List::stream);
    }
}
