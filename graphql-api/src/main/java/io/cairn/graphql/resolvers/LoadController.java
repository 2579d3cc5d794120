package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.loads.LoadFacts;
import io.cairn.pipelines.loads.LoadLinks;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunRequest;
import io.cairn.pipelines.runs.Trigger;
import io.cairn.services.Cairn;
import io.cairn.services.LoadProposal;
import io.cairn.services.Staleness;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Loads: plans, receipts, what they read and write, and how fresh they keep it. */
@Controller
final class LoadController {
    private static final Batch<Long, LoadFacts.Receipt> RECEIPT =
            new Batch<>("receipt", (cairn, ids) -> cairn.loads().receipts().of(ids));
    private static final Batch<Long, List<Long>> INPUTS =
            new Batch<>("loadInputs", (cairn, ids) -> cairn.loads().links().datasetsOf(ids, LoadLinks.End.INPUT));
    private static final Batch<Long, List<Long>> OUTPUTS =
            new Batch<>("loadOutputs", (cairn, ids) -> cairn.loads().links().datasetsOf(ids, LoadLinks.End.OUTPUT));
    private static final Batch<Long, List<Long>> READERS =
            new Batch<>("readingLoads", (cairn, ids) -> cairn.loads().links().pipelinesOf(ids, LoadLinks.End.INPUT));
    private static final Batch<Long, List<Long>> WRITERS =
            new Batch<>("writingLoads", (cairn, ids) -> cairn.loads().links().pipelinesOf(ids, LoadLinks.End.OUTPUT));

    /** A pipeline that was registered, and its first run. */
    public record RegisteredLoad(
            Pipeline pipeline, @Nullable Run run) {}

    @QueryMapping
    LoadFacts.Plan plan(
            @Argument String pipeline,
            @Argument @Nullable Boolean fullRefresh,
            @Argument @Nullable String from,
            @Argument @Nullable String to,
            Cairn cairn) {
        return cairn.loads()
                .plan(
                        cairn.pipelines().get(pipeline),
                        request(cairn, false).withRange(requireNonNullElse(fullRefresh, false), from, to));
    }

    @QueryMapping
    LoadProposal proposeLoad(@Argument LoadProposal.Wish input, Cairn cairn) {
        return cairn.loads().propose(input);
    }

    @MutationMapping
    RegisteredLoad loadDataset(@Argument LoadProposal.Wish input, @Argument @Nullable Boolean run, Cairn cairn) {
        Pipeline pipeline = cairn.loads().register(input);
        return new RegisteredLoad(
                pipeline,
                requireNonNullElse(run, true) ? cairn.queue().enqueue(pipeline, request(cairn, false)) : null);
    }

    @MutationMapping
    List<Run> repairDataset(@Argument String fqn, @Argument @Nullable Boolean force, Cairn cairn) {
        return cairn.loads()
                .repair(cairn.loads().dataset(Fqn.parse(fqn)), request(cairn, requireNonNullElse(force, false)));
    }

    private static RunRequest request(Cairn cairn, boolean force) {
        return RunRequest.of(Trigger.API, cairn.caller().name(), force);
    }

    @SchemaMapping
    CompletableFuture<LoadFacts.@Nullable Receipt> receipt(Run run, Loaders loaders) {
        return loaders.load(RECEIPT, run.id());
    }

    @SchemaMapping
    CompletableFuture<List<Dataset>> inputs(Pipeline pipeline, Loaders loaders) {
        return loaders.load(INPUTS, pipeline.id()).thenCompose(ids -> loaders.loadAll(Reads.DATASET, ids));
    }

    @SchemaMapping
    CompletableFuture<List<Dataset>> outputs(Pipeline pipeline, Loaders loaders) {
        return loaders.load(OUTPUTS, pipeline.id()).thenCompose(ids -> loaders.loadAll(Reads.DATASET, ids));
    }

    @SchemaMapping
    CompletableFuture<List<Pipeline>> loadedBy(Dataset dataset, Loaders loaders) {
        return loaders.load(WRITERS, dataset.id()).thenCompose(ids -> loaders.loadAll(Reads.PIPELINE, ids));
    }

    @SchemaMapping
    CompletableFuture<List<Pipeline>> readByLoads(Dataset dataset, Loaders loaders) {
        return loaders.load(READERS, dataset.id()).thenCompose(ids -> loaders.loadAll(Reads.PIPELINE, ids));
    }

    @SchemaMapping(typeName = "DatasetLink")
    CompletableFuture<List<Pipeline>> loads(Hop<DatasetLink> hop, Loaders loaders) {
        DatasetLink link = hop.link();
        return loaders.load(WRITERS, link.downstreamId())
                .thenCombine(
                        loaders.load(READERS, link.upstreamId()),
                        (writers, readers) ->
                                writers.stream().filter(readers::contains).toList())
                .thenCompose(ids -> loaders.loadAll(Reads.PIPELINE, ids));
    }

    @SchemaMapping
    Staleness staleness(Dataset dataset, Cairn cairn) {
        return cairn.loads().staleness(dataset);
    }
}
