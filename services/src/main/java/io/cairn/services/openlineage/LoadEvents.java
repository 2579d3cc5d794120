package io.cairn.services.openlineage;

import io.cairn.catalog.Catalog;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.loads.LoadFacts;
import io.cairn.pipelines.loads.Receipts;
import io.cairn.pipelines.notifications.Outbox;
import io.cairn.pipelines.runs.LoadIds;
import io.cairn.pipelines.runs.PipelineRunner;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunContext;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells an OpenLineage endpoint of each attempt at a load. The events go through the outbox, and so never fail a run. */
public record LoadEvents(Catalog catalog, Outbox outbox, Destination destination, PipelineRunner loader)
        implements PipelineRunner {
    /**
     * Where events go.
     *
     * @param namespace that of the jobs
     */
    public record Destination(String url, @Nullable String token, String namespace) {
        @Override
        public String toString() {
            return namespace;
        }
    }

    @Override
    public void run(Pipeline pipeline, RunContext context) {
        Run run = context.run();
        send(pipeline, run, "START", Fields.NONE);
        try {
            loader.run(pipeline, context);
        } catch (RuntimeException e) {
            send(pipeline, run, context.stop().reason().isPresent() ? "ABORT" : "FAIL", Fields.NONE);
            throw e;
        }
        LoadFacts.Receipt receipt =
                new Receipts(catalog.database()).of(List.of(run.id())).get(run.id());
        if (receipt == null) {
            send(pipeline, run, "ABORT", Fields.NONE);
        } else {
            send(pipeline, run, "COMPLETE", new LoadDatasets(catalog, pipeline).describe(receipt));
        }
    }

    private void send(Pipeline pipeline, Run run, String type, Fields datasets) {
        String attempt = new LoadIds(catalog.database()).of(run.id()) + ":" + run.attempt();
        String event = datasets.with("eventType", type)
                .with("eventTime", Instant.now().toString())
                .with("producer", LoadDatasets.PRODUCER)
                .with("schemaURL", "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent")
                .with(
                        "run.runId",
                        UUID.nameUUIDFromBytes(attempt.getBytes(StandardCharsets.UTF_8))
                                .toString())
                .with("job.namespace", destination.namespace())
                .with("job.name", pipeline.name())
                .toJson();
        catalog.database()
                .write(transaction ->
                        outbox.post(transaction, run.id(), destination.url(), destination.token(), event));
    }
}
