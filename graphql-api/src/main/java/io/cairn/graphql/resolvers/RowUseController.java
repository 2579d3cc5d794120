package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.IndirectLink;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Columns that choose or arrange the rows of a dataset downstream. */
@Controller
@SchemaMapping(typeName = "RowUse")
final class RowUseController {
    private static final Batch<Long, List<IndirectLink>> INTO =
            new Batch<>("rowUsesInto", (cairn, ids) -> cairn.catalog().edges().indirectInto(ids));
    private static final Batch<Long, List<IndirectLink>> FROM =
            new Batch<>("rowUsesFrom", (cairn, ids) -> cairn.catalog().edges().indirectFrom(ids));
    private static final Batch<Long, List<Long>> FEEDING =
            new Batch<>("feeding", (cairn, ids) -> cairn.catalog().edges().columnsFeeding(ids));

    @SchemaMapping(typeName = "Column", field = "rowUses")
    CompletableFuture<Connection<IndirectLink>> usesOf(Column column, Paging paging, Loaders loaders) {
        return loaders.load(FROM, column.id()).thenApply(paging::byPosition);
    }

    @SchemaMapping(typeName = "DatasetLink")
    CompletableFuture<List<IndirectLink>> rowUses(Hop<DatasetLink> hop, Loaders loaders) {
        DatasetLink link = hop.link();
        return loaders.load(INTO, link.downstreamId())
                .thenApply(uses -> uses.stream()
                        .filter(use -> use.upstreamDatasetId() == link.upstreamId())
                        .toList());
    }

    @SchemaMapping(typeName = "DatasetLink")
    CompletableFuture<List<Column>> indirectColumns(Hop<DatasetLink> hop, Loaders loaders) {
        return rowUses(hop, loaders)
                .thenCombine(
                        loaders.load(FEEDING, hop.link().downstreamId()),
                        (uses, feeding) -> uses.stream()
                                .map(IndirectLink::columnId)
                                .distinct()
                                .filter(id -> !feeding.contains(id))
                                .toList())
                .thenCompose(ids -> loaders.loadAll(Reads.COLUMN, ids));
    }

    @SchemaMapping
    CompletableFuture<Column> column(IndirectLink use, Loaders loaders) {
        return loaders.load(Reads.COLUMN, use.columnId());
    }

    @SchemaMapping
    CompletableFuture<Dataset> dataset(IndirectLink use, Loaders loaders) {
        return loaders.load(Reads.DATASET, use.downstreamDatasetId());
    }
}
