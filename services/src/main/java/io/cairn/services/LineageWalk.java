package io.cairn.services;

import io.cairn.catalog.lineage.Edges;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.Direction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Follows current edges level by level, with one query for each level. Cycles are safe. */
public final class LineageWalk {
    /**
     * An asset that was reached.
     *
     * @param distance the fewest hops from the start
     * @param links the links that lead to it from the start or from other reached assets
     */
    public record Reached<L>(long assetId, int distance, List<L> links) {}

    private final Edges edges;

    LineageWalk(Edges edges) {
        this.edges = edges;
    }

    /** The datasets within so many hops, nearest first. The start is among them only if a cycle leads back to it. */
    public List<Reached<DatasetLink>> datasets(long datasetId, Direction direction, int depth) {
        return walk(datasetId, depth, level -> edges.datasetLinks(level, direction), link -> link.end(direction));
    }

    /** As {@link #datasets}, for the flow of values between columns. */
    public List<Reached<ColumnLink>> columns(long columnId, Direction direction, int depth) {
        return walk(columnId, depth, level -> edges.columnLinks(level, direction), link -> link.end(direction));
    }

    private static <L> List<Reached<L>> walk(
            long start, int depth, Function<List<Long>, Map<Long, List<L>>> linksOf, ToLongFunction<L> farEnd) {
        Map<Long, Reached<L>> reached = new LinkedHashMap<>();
        List<Long> level = List.of(start);
        for (int hops = 0; hops < depth && !level.isEmpty(); hops++) {
            Map<Long, List<L>> links = linksOf.apply(level);
            List<Long> next = new ArrayList<>();
            for (long id : level) {
                for (L link : links.getOrDefault(id, List.of())) {
                    long end = farEnd.applyAsLong(link);
                    Reached<L> node = reached.get(end);
                    if (node == null) {
                        node = new Reached<>(end, hops + 1, new ArrayList<>());
                        reached.put(end, node);
                        if (end != start) {
                            next.add(end);
                        }
                    }
                    node.links().add(link);
                }
            }
            level = next;
        }
        return List.copyOf(reached.values());
    }
}
