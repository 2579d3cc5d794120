package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.CATALOG_STATE;
import static io.cairn.catalog.jooq.Tables.RUN;

import io.cairn.catalog.model.Page;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The records of runs, and the steps from queued to finished. */
public final class Runs {
    /** A run whose process has shown no life for this long is taken to have died with it. */
    static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    private static final Condition QUEUED = RUN.STATUS.eq(RunStatus.QUEUED.name());
    private static final Condition RUNNING = RUN.STATUS.eq(RunStatus.RUNNING.name());

    private final Database database;

    public Runs(Database database) {
        this.database = database;
    }

    public Optional<Run> byId(long id) {
        return database.sql().selectFrom(RUN).where(RUN.ID.eq(id)).fetchOptional(Runs::toRun);
    }

    /** Ids that no run has are left out. */
    public Map<Long, Run> byIds(Collection<Long> ids) {
        return Batches.fetch(
                        ids,
                        batch -> database.sql()
                                .selectFrom(RUN)
                                .where(RUN.ID.in(batch))
                                .fetch(Runs::toRun))
                .stream()
                .collect(Collectors.toMap(Run::id, run -> run));
    }

    /** Newest first, of one pipeline or of all, starting below the given id. */
    public Page<Run> page(@Nullable Long pipelineId, @Nullable Long afterId, int size) {
        Condition ofPipeline = pipelineId == null ? DSL.noCondition() : RUN.PIPELINE_ID.eq(pipelineId);
        List<Run> rows = database.sql()
                .selectFrom(RUN)
                .where(ofPipeline, afterId == null ? DSL.noCondition() : RUN.ID.lt(afterId))
                .orderBy(RUN.ID.desc())
                .limit(size + 1)
                .fetch(Runs::toRun);
        return Page.ofOneMore(rows, size, database.sql().fetchCount(RUN, ofPipeline));
    }

    /** The newest run of each pipeline that has one. */
    public Map<Long, Run> latestByPipeline() {
        return database.sql()
                .selectFrom(RUN)
                .where(RUN.ID.in(DSL.select(DSL.max(RUN.ID)).from(RUN).groupBy(RUN.PIPELINE_ID)))
                .fetchMap(RUN.PIPELINE_ID, Runs::toRun);
    }

    /** Adds a run for any process to take. */
    Run enqueue(Pipeline pipeline, Trigger trigger, boolean forced) {
        return get(database.writeAndGet(transaction -> insert(transaction, pipeline, trigger, forced)));
    }

    /** Adds a run that this process has already taken. */
    Run start(Pipeline pipeline, Trigger trigger, boolean forced) {
        return get(
                database.writeAndGet(transaction -> take(transaction, insert(transaction, pipeline, trigger, forced))));
    }

    /** Takes the oldest queued run whose pipeline is not running, from among the given ones or, for null, from all. */
    Optional<Run> takeNext(@Nullable Collection<Long> among) {
        if (next(database.sql(), among).isEmpty()) {
            return Optional.empty();
        }
        return database.writeAndGet(
                        transaction -> next(transaction.sql(), among).map(id -> take(transaction, id)))
                .map(this::get);
    }

    void showLife(long id) {
        database.write(transaction -> transaction
                .sql()
                .update(RUN)
                .set(RUN.HEARTBEAT_AT, transaction.now())
                .where(RUN.ID.eq(id))
                .execute());
    }

    Run finish(long id, RunStatus status, @Nullable CairnException failure) {
        finishWhere(RUN.ID.eq(id), status, failure);
        return get(id);
    }

    /** Marks as failed the runs whose process is gone. */
    public void failAbandoned() {
        long silentSince = System.currentTimeMillis() - SILENCE_LIMIT.toMillis();
        List<Long> abandoned =
                database.sql().select(RUN.ID, RUN.WORKER, RUN.HEARTBEAT_AT).from(RUN).where(RUNNING).fetch().stream()
                        .filter(row -> row.value3() < silentSince || Worker.isKnownDead(row.value2()))
                        .map(row -> row.value1())
                        .toList();
        if (!abandoned.isEmpty()) {
            finishWhere(
                    RUN.ID.in(abandoned).and(RUNNING),
                    RunStatus.FAILED,
                    new CairnException(
                            ErrorCode.INTERNAL,
                            "The process that ran it ended first. What it had stored is kept; run it again."));
        }
    }

    private void finishWhere(Condition condition, RunStatus status, @Nullable CairnException failure) {
        database.write(transaction -> transaction
                .sql()
                .update(RUN)
                .set(RUN.STATUS, status.name())
                .set(RUN.FINISHED_AT, transaction.now())
                .set(RUN.ERROR_CODE, failure == null ? null : failure.code().name())
                .set(RUN.ERROR, failure == null ? null : Stored.text(failure.getMessage()))
                .where(condition)
                .execute());
    }

    private Run get(long id) {
        return byId(id).orElseThrow();
    }

    private static Optional<Long> next(DSLContext sql, @Nullable Collection<Long> among) {
        return sql.select(RUN.ID)
                .from(RUN)
                .where(QUEUED, among == null ? DSL.noCondition() : RUN.ID.in(among))
                .and(RUN.PIPELINE_ID.notIn(DSL.select(RUN.PIPELINE_ID).from(RUN).where(RUNNING)))
                .orderBy(RUN.ID)
                .limit(1)
                .fetchOptional(RUN.ID);
    }

    private static long insert(Transaction transaction, Pipeline pipeline, Trigger trigger, boolean forced) {
        DSLContext sql = transaction.sql();
        sql.update(CATALOG_STATE)
                .set(CATALOG_STATE.LAST_RUN_ID, CATALOG_STATE.LAST_RUN_ID.plus(1))
                .execute();
        long id = sql.select(CATALOG_STATE.LAST_RUN_ID)
                .from(CATALOG_STATE)
                .fetchSingle()
                .value1();
        sql.insertInto(
                        RUN,
                        RUN.ID,
                        RUN.PIPELINE_ID,
                        RUN.PIPELINE_VERSION,
                        RUN.STATUS,
                        RUN.STARTED_BY,
                        RUN.FORCED,
                        RUN.QUEUED_AT)
                .values(
                        id,
                        pipeline.id(),
                        pipeline.version(),
                        RunStatus.QUEUED.name(),
                        trigger.name(),
                        forced,
                        transaction.now())
                .execute();
        return id;
    }

    private static long take(Transaction transaction, long id) {
        transaction
                .sql()
                .update(RUN)
                .set(RUN.STATUS, RunStatus.RUNNING.name())
                .set(RUN.STARTED_AT, transaction.now())
                .set(RUN.HEARTBEAT_AT, transaction.now())
                .set(RUN.WORKER, Worker.THIS)
                .where(RUN.ID.eq(id))
                .execute();
        return id;
    }

    private static Run toRun(Record row) {
        String errorCode = row.get(RUN.ERROR_CODE);
        return new Run(
                row.get(RUN.ID),
                row.get(RUN.PIPELINE_ID),
                row.get(RUN.PIPELINE_VERSION),
                RunStatus.valueOf(row.get(RUN.STATUS)),
                Trigger.valueOf(row.get(RUN.STARTED_BY)),
                row.get(RUN.FORCED),
                Instant.ofEpochMilli(row.get(RUN.QUEUED_AT)),
                Stored.instantOrNull(row.get(RUN.STARTED_AT)),
                Stored.instantOrNull(row.get(RUN.FINISHED_AT)),
                errorCode == null ? null : ErrorCode.valueOf(errorCode),
                row.get(RUN.ERROR));
    }
}
