package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Container;
import io.cairn.catalog.store.Batches;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Pipelines. A stored pipeline holds no secret, and no field here reads one. */
@Controller
final class PipelineController {
    /** What a pipeline does. */
    public enum PipelineType {
        METADATA,
        BATCH
    }

    private static final Batch<Long, Run> LATEST_RUN =
            new Batch<>("latestRun", (cairn, ids) -> cairn.runs().latestByPipeline());
    private static final Batch<Long, List<Pipeline>> VERSIONS =
            new Batch<>("pipelineVersions", (cairn, ids) -> cairn.pipelines().versions(ids));
    private static final Batch<Long, List<Pipeline>> OF_SOURCE = new Batch<>(
            "sourcePipelines",
            (cairn, ids) -> Batches.fetchGroups(
                    ids,
                    batch -> cairn.pipelines().all().stream()
                            .filter(pipeline -> pipeline.sourceId() != null)
                            .collect(Collectors.groupingBy(pipeline -> requireNonNull(pipeline.sourceId())))));
    private static final Set<RunStatus> FAILING =
            Set.of(RunStatus.FAILED, RunStatus.HELD, RunStatus.PARTIAL, RunStatus.UNKNOWN);

    @QueryMapping
    @Nullable
    Pipeline pipeline(@Argument String name, Cairn cairn) {
        return cairn.pipelines().byName(name).orElse(null);
    }

    @QueryMapping
    Connection<Pipeline> pipelines(@Argument @Nullable Boolean failing, Paging paging, Cairn cairn) {
        Map<Long, Run> latest = failing == null ? Map.of() : cairn.runs().latestByPipeline();
        return paging.byName(
                cairn.pipelines().all().stream()
                        .filter(pipeline -> failing == null
                                || failing
                                        == (latest.containsKey(pipeline.id())
                                                && FAILING.contains(latest.get(pipeline.id())
                                                        .status())))
                        .toList(),
                Pipeline::name);
    }

    @SchemaMapping(field = "pipelines")
    CompletableFuture<Connection<Pipeline>> pipelinesOf(Container container, Paging paging, Loaders loaders) {
        return loaders.load(OF_SOURCE, container.sourceId()).thenApply(all -> paging.byName(all, Pipeline::name));
    }

    @SchemaMapping
    CompletableFuture<@Nullable Container> source(Pipeline pipeline, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, pipeline.sourceId());
    }

    @SchemaMapping
    PipelineType type(Pipeline pipeline) {
        return pipeline.specification().isLoad() ? PipelineType.BATCH : PipelineType.METADATA;
    }

    @SchemaMapping
    boolean deep(Pipeline pipeline) {
        return pipeline.specification().crawlOptions().deep();
    }

    @SchemaMapping
    @Nullable
    String description(Pipeline pipeline) {
        return pipeline.specification().document().text("description").orElse(null);
    }

    @SchemaMapping
    String yaml(Pipeline pipeline) {
        return pipeline.specification().document().toYaml();
    }

    @SchemaMapping
    String address(Pipeline pipeline) {
        return pipeline.specification().sourceAddress();
    }

    @SchemaMapping
    @Nullable
    String sinkAddress(Pipeline pipeline) {
        return pipeline.specification().sinkAddress().orElse(null);
    }

    @SchemaMapping
    NameFilter databaseFilter(Pipeline pipeline) {
        return pipeline.specification().crawlOptions().scope().databases();
    }

    @SchemaMapping
    NameFilter schemaFilter(Pipeline pipeline) {
        return pipeline.specification().crawlOptions().scope().schemas();
    }

    @SchemaMapping
    NameFilter tableFilter(Pipeline pipeline) {
        return pipeline.specification().crawlOptions().scope().datasets();
    }

    @SchemaMapping
    CompletableFuture<Connection<Pipeline>> versions(Pipeline pipeline, Paging paging, Loaders loaders) {
        return loaders.load(VERSIONS, pipeline.id())
                .thenApply(all -> paging.byNumber(all, version -> (long) -version.version()));
    }

    @SchemaMapping
    CompletableFuture<@Nullable Run> latestRun(Pipeline pipeline, Loaders loaders) {
        return loaders.load(LATEST_RUN, pipeline.id());
    }
}
