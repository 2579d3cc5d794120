package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.RUN;
import static io.cairn.catalog.jooq.Tables.RUN_LOG;

import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers a running run's log and progress, so that they are stored in few writes. Thread-safe. */
final class RunLog {
    private static final int MOST_LINES = 10_000;

    private final long runId;
    private final LogLine.Level least;
    private final List<LogLine> unsaved = new ArrayList<>();
    private int lines;
    private @Nullable String stage;
    private @Nullable Supplier<String> activity;

    RunLog(long runId, LogLine.Level least) {
        this.runId = runId;
        this.least = least;
    }

    /** Past the limit only errors are kept. */
    synchronized void add(LogLine.Level level, String message) {
        if (level.compareTo(lines < MOST_LINES ? least : LogLine.Level.ERROR) >= 0) {
            unsaved.add(new LogLine(++lines, Instant.now(), level, message));
        }
    }

    synchronized void progress(String currentStage, Supplier<String> currentActivity) {
        stage = currentStage;
        activity = currentActivity;
    }

    synchronized boolean hasNews() {
        return !unsaved.isEmpty() || activity != null;
    }

    /** Also shows that the run is alive. */
    synchronized void save(Transaction transaction) {
        var update = transaction.sql().update(RUN).set(RUN.HEARTBEAT_AT, transaction.now());
        if (activity != null) {
            String text = Stored.text(activity.get());
            update = update.set(RUN.STAGE, stage).set(RUN.ACTIVITY, text);
            add(LogLine.Level.DEBUG, stage + ": " + text);
            activity = null;
        }
        update.where(RUN.ID.eq(runId)).execute();
        BulkInsert rows =
                BulkInsert.of(RUN_LOG.RUN_ID, RUN_LOG.ORDINAL, RUN_LOG.LOGGED_AT, RUN_LOG.SEVERITY, RUN_LOG.MESSAGE);
        unsaved.forEach(
                line -> rows.add(runId, line.number(), line.time().toEpochMilli(), line.level(), line.message()));
        rows.execute(transaction);
        unsaved.clear();
    }
}
