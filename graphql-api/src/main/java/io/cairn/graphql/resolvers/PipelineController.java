package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Container;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Run;
import io.cairn.services.Cairn;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Pipelines. A stored address holds no secret, and no field here reads one. */
@Controller
final class PipelineController {
    private static final Batch<Long, Run> LATEST_RUN =
            new Batch<>("latestRun", (cairn, ids) -> cairn.runs().latestByPipeline());

    private final Cairn cairn;

    PipelineController(Cairn cairn) {
        this.cairn = cairn;
    }

    @QueryMapping
    @Nullable
    Pipeline pipeline(@Argument String name) {
        return cairn.pipelines().byName(name).orElse(null);
    }

    @QueryMapping
    Connection<Pipeline> pipelines(Paging paging) {
        return paging.byName(cairn.pipelines().all(), Pipeline::name);
    }

    @MutationMapping
    Run runPipeline(@Argument String name, @Argument @Nullable Boolean force) {
        return cairn.queue().enqueue(cairn.pipelines().get(name), Objects.requireNonNullElse(force, false));
    }

    @SchemaMapping
    CompletableFuture<Container> source(Pipeline pipeline, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, pipeline.sourceId());
    }

    @SchemaMapping
    String address(Pipeline pipeline) {
        return pipeline.specification().address();
    }

    @SchemaMapping
    NameFilter databaseFilter(Pipeline pipeline) {
        return pipeline.specification().scope().databases();
    }

    @SchemaMapping
    NameFilter schemaFilter(Pipeline pipeline) {
        return pipeline.specification().scope().schemas();
    }

    @SchemaMapping
    NameFilter tableFilter(Pipeline pipeline) {
        return pipeline.specification().scope().datasets();
    }

    @SchemaMapping
    CompletableFuture<@Nullable Run> latestRun(Pipeline pipeline, Loaders loaders) {
        return loaders.load(LATEST_RUN, pipeline.id());
    }
}
