package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Source;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Browsing from a source down to its datasets. */
@Controller
final class ContainerController {
    private static final Batch<Long, String> ENGINE = new Batch<>(
            "engine",
            (cairn, ids) ->
                    cairn.catalog().sources().all().stream().collect(Collectors.toMap(Source::id, Source::engine)));
    private static final Batch<Long, List<Container>> CHILDREN =
            new Batch<>("children", (cairn, ids) -> cairn.catalog().containers().childrenOf(ids));
    private static final Batch<Long, List<Dataset>> DATASETS =
            new Batch<>("datasets", (cairn, ids) -> cairn.catalog().datasets().inContainers(ids));

    private final Catalog catalog;

    ContainerController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping("source")
    @Nullable
    Container sourceNamed(@Argument String name) {
        return catalog.assets().container(Fqn.of(name)).orElse(null);
    }

    @QueryMapping
    Connection<Container> sources(Paging paging) {
        return paging.byName(catalog.containers().roots(), Container::name);
    }

    @QueryMapping
    @Nullable
    Container container(@Argument String fqn) {
        return catalog.assets().container(Fqn.parse(fqn)).orElse(null);
    }

    @SchemaMapping
    CompletableFuture<String> engine(Container container, Loaders loaders) {
        return loaders.load(ENGINE, container.sourceId());
    }

    @SchemaMapping
    CompletableFuture<Container> source(Container container, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, container.sourceId());
    }

    @SchemaMapping
    CompletableFuture<@Nullable Container> parent(Container container, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, container.parentId());
    }

    @SchemaMapping
    CompletableFuture<Connection<Container>> children(Container container, Paging paging, Loaders loaders) {
        return loaders.load(CHILDREN, container.id()).thenApply(all -> paging.byName(all, Container::name));
    }

    @SchemaMapping
    CompletableFuture<Connection<Dataset>> datasets(Container container, Paging paging, Loaders loaders) {
        return loaders.load(DATASETS, container.id()).thenApply(all -> paging.byName(all, Dataset::name));
    }
}
