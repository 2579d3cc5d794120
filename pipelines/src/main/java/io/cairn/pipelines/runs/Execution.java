package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.RUN;

import io.cairn.catalog.store.Database;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One run, from being taken to being finished: its attempts, its heartbeat, its time limit and its cancelling. */
final class Execution {
    private static final Duration WATCH = Duration.ofMillis(200);
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(1);
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);
    private static final int SCHEDULED_RETRIES = 2;
    private static final Set<ErrorCode> PASSING = Set.of(
            ErrorCode.SOURCE_UNREACHABLE,
            ErrorCode.SOURCE_TIMEOUT,
            ErrorCode.TARGET_CHANGED,
            ErrorCode.OUTCOME_UNKNOWN);

    private final Database database;
    private final Runs runs;
    private final Pipeline pipeline;
    private final Run run;
    private final RunLog log;
    private final Stop stop = new Stop();
    private volatile Instant savedAt = Instant.now();

    Execution(Database database, Pipeline pipeline, Run run) {
        this.database = database;
        this.runs = new Runs(database);
        this.pipeline = pipeline;
        this.run = run;
        this.log = new RunLog(run.id(), pipeline.specification().logLevel());
    }

    void stop(CairnException reason) {
        stop.raise(reason);
    }

    Run carryOut(PipelineRunner runner, Progress progress) {
        log.add(
                LogLine.Level.INFO,
                "Version " + pipeline.version() + " of " + pipeline.name() + ", started by "
                        + (run.request().trigger() == Trigger.SCHEDULE ? "the schedule " : "")
                        + run.request().startedBy());
        RunStatus status;
        CairnException failure = null;
        try (Repeating ignored = Repeating.every(WATCH, "run-watch", this::watch)) {
            status = attemptUntilDone(runner, progress);
        } catch (CairnException e) {
            failure = e;
            status = RunStatus.of(e.code());
        }
        return finish(status, failure);
    }

    private RunStatus attemptUntilDone(PipelineRunner runner, Progress progress) {
        // Someone who is watching would rather hear of a dead host at once.
        int retries = pipeline.specification()
                .retries()
                .orElse(run.request().trigger() == Trigger.SCHEDULE ? SCHEDULED_RETRIES : 0);
        Run current = run;
        while (true) {
            RunContext context = new RunContext(database, current, log, stop, progress);
            try {
                runner.run(pipeline, context);
                return context.status();
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
                CairnException failure = context.causeOf(e);
                if (stop.reason().isPresent() || !PASSING.contains(failure.code()) || current.attempt() > retries) {
                    throw failure;
                }
                Duration pause = backOff(current.attempt());
                String notice = "attempt " + current.attempt() + " failed; trying again in " + pause.toSeconds() + " s";
                log.add(LogLine.Level.WARNING, notice + ": " + failure.getMessage());
                context.progress("waiting", () -> notice);
                stop.sleep(pause);
                current = runs.nextAttempt(run.id());
            }
        }
    }

    /** Doubles from two seconds, and is spread a little so that runs that failed together do not return together. */
    private static Duration backOff(int attempt) {
        long millis = Math.min(1_000L << Math.min(attempt, 20), LONGEST_BACK_OFF.toMillis());
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 5));
    }

    private void watch() {
        stop.reason().ifPresent(stop::raise);
        pipeline.specification()
                .timeout()
                .filter(limit -> run.duration().compareTo(limit) > 0)
                .ifPresent(limit -> stop.raise(new CairnException(
                        ErrorCode.SOURCE_TIMEOUT,
                        "The run passed its timeout of " + limit.toSeconds()
                                + " s and was stopped. Raise spec.timeout, or narrow the work.")));
        runs.reasonToStop(run.id()).ifPresent(stop::raise);
        Duration wait = log.hasNews() ? BETWEEN_SAVES : Runs.SILENCE_LIMIT.dividedBy(8);
        if (Instant.now().isAfter(savedAt.plus(wait))) {
            savedAt = Instant.now();
            database.write(log::save);
        }
    }

    private Run finish(RunStatus status, @Nullable CairnException failure) {
        log.add(
                status == RunStatus.SUCCEEDED
                        ? LogLine.Level.INFO
                        : status == RunStatus.FAILED ? LogLine.Level.ERROR : LogLine.Level.WARNING,
                "Ended as " + status.name().toLowerCase(Locale.ROOT)
                        + (failure == null ? "" : ": " + failure.getMessage()));
        database.write(transaction -> {
            log.save(transaction);
            Runs.finish(transaction, RUN.ID.eq(run.id()), status, failure);
            Pipelines.dropOldSecrets(transaction, pipeline.id());
        });
        return runs.get(run.id());
    }
}
