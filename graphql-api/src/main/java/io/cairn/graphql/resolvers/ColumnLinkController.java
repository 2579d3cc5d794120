package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.Evidence;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** One hop of lineage between columns. */
@Controller
@SchemaMapping(typeName = "ColumnLink")
final class ColumnLinkController {
    private static final Batch<Long, List<ColumnLink>> SOURCES =
            new Batch<>("sources", (cairn, ids) -> cairn.catalog().edges().columnLinks(ids, Direction.UPSTREAM));
    private static final Batch<Long, List<ColumnLink>> TARGETS =
            new Batch<>("targets", (cairn, ids) -> cairn.catalog().edges().columnLinks(ids, Direction.DOWNSTREAM));

    @SchemaMapping(typeName = "Column")
    CompletableFuture<List<Hop<ColumnLink>>> sources(Column column, Loaders loaders) {
        return loaders.load(SOURCES, column.id()).thenApply(links -> Hop.all(links, Direction.UPSTREAM));
    }

    @SchemaMapping(typeName = "Column")
    CompletableFuture<Connection<Hop<ColumnLink>>> targets(Column column, Paging paging, Loaders loaders) {
        return loaders.load(TARGETS, column.id())
                .thenApply(links -> paging.byNumber(
                        Hop.all(links, Direction.DOWNSTREAM), hop -> hop.link().downstreamId()));
    }

    @SchemaMapping
    CompletableFuture<Column> column(Hop<ColumnLink> hop, Loaders loaders) {
        return loaders.load(Reads.COLUMN, hop.link().end(hop.direction()));
    }

    @SchemaMapping
    CompletableFuture<Column> upstream(Hop<ColumnLink> hop, Loaders loaders) {
        return loaders.load(Reads.COLUMN, hop.link().upstreamId());
    }

    @SchemaMapping
    CompletableFuture<Column> downstream(Hop<ColumnLink> hop, Loaders loaders) {
        return loaders.load(Reads.COLUMN, hop.link().downstreamId());
    }

    @SchemaMapping
    ColumnRole role(Hop<ColumnLink> hop) {
        return hop.link().role();
    }

    @SchemaMapping
    @Nullable
    String expression(Hop<ColumnLink> hop) {
        return hop.link().expression();
    }

    @SchemaMapping
    boolean carriesValues(Hop<ColumnLink> hop) {
        return hop.link().carriesValues();
    }

    @SchemaMapping
    List<LineageOrigin> origins(Hop<ColumnLink> hop) {
        return hop.link().origins();
    }

    @SchemaMapping
    CompletableFuture<List<Evidence>> evidence(Hop<ColumnLink> hop, Loaders loaders) {
        return loaders.loadAll(Reads.EVIDENCE, hop.link().evidenceIds());
    }
}
