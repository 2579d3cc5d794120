package io.cairn.pipelines.runs;

import io.cairn.catalog.store.Database;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs pipelines, now or through the queue. The queue is in the store, so a run that one process queues can be
 * taken by any, and by only one.
 */
public final class RunQueue implements AutoCloseable {
    private static final int RUNS_AT_ONCE = 2;
    private static final Duration POLL = Duration.ofMillis(250);

    private final Runs runs;
    private final StageReports reports;
    private final Pipelines pipelines;
    private final PipelineRunner runner;
    private final Set<Long> queuedHere = ConcurrentHashMap.newKeySet();
    private final List<Repeating> workers = new CopyOnWriteArrayList<>();

    public RunQueue(Database database, PipelineRunner runner) {
        this.runs = new Runs(database);
        this.reports = new StageReports(database);
        this.pipelines = new Pipelines(database);
        this.runner = runner;
    }

    /** Runs the pipeline on this thread, and returns the finished run. */
    public Run runNow(Pipeline pipeline, boolean forced, Progress progress) {
        return execute(runs.start(pipeline, Trigger.COMMAND, forced), pipeline, progress);
    }

    /** Queues a run and returns at once. */
    public Run enqueue(Pipeline pipeline, boolean forced) {
        Run run = runs.enqueue(pipeline, Trigger.API, forced);
        if (workers.isEmpty()) {
            queuedHere.add(run.id());
        }
        return run;
    }

    /** From now until closed, background threads take queued runs, as a server does. */
    public void startWorkers() {
        for (int number = 1; number <= RUNS_AT_ONCE; number++) {
            workers.add(Repeating.every(POLL, "run-worker-" + number, () -> runNext(null, Progress.IGNORED)));
        }
    }

    /** For a process without workers: runs what it queued, unless another process takes it first. */
    public List<Run> runQueuedHere(Progress progress) {
        List<Run> finished = new ArrayList<>();
        while (true) {
            queuedHere.removeIf(id -> runs.byId(id)
                    .filter(run -> run.status() == RunStatus.QUEUED)
                    .isEmpty());
            if (queuedHere.isEmpty()) {
                return finished;
            }
            runNext(queuedHere, progress).ifPresentOrElse(finished::add, () -> LockSupport.parkNanos(POLL.toNanos()));
        }
    }

    private Optional<Run> runNext(@Nullable Collection<Long> among, Progress progress) {
        runs.failAbandoned();
        return runs.takeNext(among)
                .map(run -> execute(run, pipelines.version(run.pipelineId(), run.pipelineVersion()), progress));
    }

    private Run execute(Run run, Pipeline pipeline, Progress progress) {
        RunContext context = new RunContext(run, reports, progress);
        try (Repeating ignored =
                Repeating.every(Runs.SILENCE_LIMIT.dividedBy(8), "run-heartbeat", () -> runs.showLife(run.id()))) {
            runner.run(pipeline, context);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            return runs.finish(run.id(), RunStatus.FAILED, RunContext.explain(e));
        }
        return runs.finish(run.id(), context.status(), null);
    }

    @Override
    public void close() {
        workers.forEach(Repeating::close);
    }
}
