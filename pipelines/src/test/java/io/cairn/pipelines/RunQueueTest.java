package io.cairn.pipelines;

import static io.cairn.catalog.jooq.Tables.RUN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.read.Sources;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.PipelineRunner;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunQueue;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.Runs;
import io.cairn.pipelines.runs.StageReport;
import io.cairn.pipelines.runs.StageReports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunQueueTest {

    private Database database;
    private Pipeline pipeline;

    @BeforeEach
    void savePipeline(@TempDir Path folder) {
        database = Database.sqlite(folder.resolve("catalog.db"));
        long source = database.writeAndGet(transaction -> Sources.create(transaction, "shop", "test", NameCase.LOWER))
                .id();
        pipeline = save(source, "a");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aRunUsesTheVersionThatWasQueued() {
        List<List<String>> filters = new ArrayList<>();
        RunQueue queue = new RunQueue(
                database,
                (queued, context) ->
                        filters.add(queued.specification().scope().schemas().includes()));
        queue.enqueue(pipeline, false);

        assertThat(save(pipeline.sourceId(), "a").version()).isOne();
        assertThat(save(pipeline.sourceId(), "b").version()).isEqualTo(2);
        assertThat(queue.runQueuedHere(Progress.IGNORED))
                .extracting(Run::status)
                .containsExactly(RunStatus.SUCCEEDED);
        assertThat(filters).containsExactly(List.of("a"));
    }

    @Test
    void aLaterStageThatFailsStopsNoOther() {
        Run run = run((queued, context) -> {
            context.stage("first", log -> {
                throw new CairnException(ErrorCode.PERMISSION_DENIED, "No grant.");
            });
            context.stage("second", log -> {
                log.count("seen", 30);
                IntStream.range(0, 30).forEach(number -> log.note(Note.Kind.SKIPPED, "filtered", "t." + number));
            });
        });

        List<StageReport> stages = new StageReports(database).of(run.id());
        assertThat(run.status()).isEqualTo(RunStatus.PARTIAL);
        assertThat(stages)
                .extracting(StageReport::status, StageReport::error)
                .containsExactly(tuple(RunStatus.FAILED, "No grant."), tuple(RunStatus.SUCCEEDED, null));
        assertThat(stages.get(1).counts()).isEqualTo(Map.of("seen", 30L));
        assertThat(stages.get(1).notes().get(0).count()).isEqualTo(30);
        assertThat(stages.get(1).notes().get(0).examples()).hasSize(20).startsWith("t.0");
    }

    @Test
    void anUnforeseenFailureDoesNotKeepItsMessage() {
        Run run = run((queued, context) -> context.requiredStage("first", log -> {
            throw new IllegalStateException("password=hunter2");
        }));

        assertThat(run.status()).isEqualTo(RunStatus.FAILED);
        assertThat(run.error()).contains("IllegalStateException").doesNotContain("hunter2");
    }

    @Test
    void competingWorkersTakeEachRunOnce() throws InterruptedException {
        BlockingQueue<Long> taken = new ArrayBlockingQueue<>(10);
        PipelineRunner runner = (queued, context) -> taken.add(context.run().id());
        try (RunQueue one = new RunQueue(database, runner);
                RunQueue other = new RunQueue(database, runner)) {
            List<Long> queued = Stream.generate(
                            () -> one.enqueue(pipeline, false).id())
                    .limit(3)
                    .toList();
            one.startWorkers();
            other.startWorkers();

            for (long id : queued) {
                assertThat(taken.poll(1, TimeUnit.MINUTES)).isEqualTo(id);
            }
        }
    }

    @Test
    void aRunThatHasFallenSilentIsFailed() {
        Runs runs = new Runs(database);
        List<RunStatus> statuses = new ArrayList<>();
        run((queued, context) -> {
            runs.failAbandoned();
            statuses.add(runs.byId(context.run().id()).orElseThrow().status());
            database.sql().update(RUN).set(RUN.HEARTBEAT_AT, 0L).execute();
            runs.failAbandoned();
            statuses.add(runs.byId(context.run().id()).orElseThrow().status());
        });

        assertThat(statuses).containsExactly(RunStatus.RUNNING, RunStatus.FAILED);
    }

    private Run run(PipelineRunner runner) {
        return new RunQueue(database, runner).runNow(pipeline, false, Progress.IGNORED);
    }

    private Pipeline save(long sourceId, String schemas) {
        Scope scope = Scope.of(NameFilter.all(), NameFilter.of(List.of(schemas), List.of()), NameFilter.all());
        return database.writeAndGet(transaction -> Pipelines.save(
                transaction,
                "nightly",
                sourceId,
                new CrawlSpecification("test://host", null, CrawlOptions.shallow(scope))));
    }
}
