package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.Direction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.services.Cairn;
import io.cairn.services.LineageWalk.Reached;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Lineage to any depth. */
@Controller
final class LineageWalkController {
    /** An asset that a walk reached, and the hops that lead to it. */
    public record Stop<L>(long assetId, int distance, List<Hop<L>> links) {}

    private final Cairn cairn;

    LineageWalkController(Cairn cairn) {
        this.cairn = cairn;
    }

    @QueryMapping
    @Nullable
    Connection<Stop<DatasetLink>> datasetLineage(
            @Argument String fqn, @Argument Direction direction, @Argument @Nullable Integer depth, Paging paging) {
        int hops = hops(depth);
        return cairn.catalog()
                .assets()
                .dataset(Fqn.parse(fqn))
                .map(start -> page(cairn.lineage().datasets(start.id(), direction, hops), direction, paging))
                .orElse(null);
    }

    @QueryMapping
    @Nullable
    Connection<Stop<ColumnLink>> columnLineage(
            @Argument String fqn, @Argument Direction direction, @Argument @Nullable Integer depth, Paging paging) {
        int hops = hops(depth);
        return cairn.catalog()
                .assets()
                .column(Fqn.parse(fqn))
                .map(start -> page(cairn.lineage().columns(start.id(), direction, hops), direction, paging))
                .orElse(null);
    }

    @SchemaMapping(typeName = "ReachedDataset")
    CompletableFuture<Dataset> dataset(Stop<DatasetLink> stop, Loaders loaders) {
        return loaders.load(Reads.DATASET, stop.assetId());
    }

    @SchemaMapping(typeName = "ReachedColumn")
    CompletableFuture<Column> column(Stop<ColumnLink> stop, Loaders loaders) {
        return loaders.load(Reads.COLUMN, stop.assetId());
    }

    private static int hops(@Nullable Integer depth) {
        if (depth != null && depth < 0) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "`depth` is " + depth + ". Give 0 or more, or leave it out for any.");
        }
        return depth == null ? Integer.MAX_VALUE : depth;
    }

    private static <L> Connection<Stop<L>> page(List<Reached<L>> walk, Direction direction, Paging paging) {
        return paging.byPosition(walk.stream()
                .map(reached -> new Stop<>(reached.assetId(), reached.distance(), Hop.all(reached.links(), direction)))
                .toList());
    }
}
