package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.RUN_COUNT;
import static io.cairn.catalog.jooq.Tables.RUN_NOTE;
import static io.cairn.catalog.jooq.Tables.RUN_STAGE;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.Fqn;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Stores and reads the reports of runs' stages. */
public final class StageReports {
    private final Database database;

    public StageReports(Database database) {
        this.database = database;
    }

    static void remove(Transaction transaction, long runId) {
        transaction.sql().deleteFrom(RUN_NOTE).where(RUN_NOTE.RUN_ID.eq(runId)).execute();
        transaction
                .sql()
                .deleteFrom(RUN_COUNT)
                .where(RUN_COUNT.RUN_ID.eq(runId))
                .execute();
        transaction
                .sql()
                .deleteFrom(RUN_STAGE)
                .where(RUN_STAGE.RUN_ID.eq(runId))
                .execute();
    }

    static void add(Transaction transaction, long runId, int stage, StageReport report) {
        BulkInsert stages = BulkInsert.of(
                RUN_STAGE.RUN_ID,
                RUN_STAGE.ORDINAL,
                RUN_STAGE.NAME,
                RUN_STAGE.STATUS,
                RUN_STAGE.MILLIS,
                RUN_STAGE.ERROR);
        stages.add(
                runId, stage, report.name(), report.status(), report.duration().toMillis(), report.error());
        BulkInsert counts =
                BulkInsert.of(RUN_COUNT.RUN_ID, RUN_COUNT.STAGE, RUN_COUNT.ORDINAL, RUN_COUNT.NAME, RUN_COUNT.AMOUNT);
        int ordinal = 0;
        for (Map.Entry<String, Long> count : report.counts().entrySet()) {
            counts.add(runId, stage, ++ordinal, count.getKey(), count.getValue());
        }
        BulkInsert notes = BulkInsert.of(
                RUN_NOTE.RUN_ID,
                RUN_NOTE.STAGE,
                RUN_NOTE.ORDINAL,
                RUN_NOTE.KIND,
                RUN_NOTE.REASON,
                RUN_NOTE.AMOUNT,
                RUN_NOTE.EXAMPLES);
        for (Note note : report.notes()) {
            notes.add(runId, stage, ++ordinal, note.kind(), note.reason(), note.count(), Fqn.format(note.examples()));
        }
        List.of(stages, counts, notes).forEach(rows -> rows.execute(transaction));
    }

    public List<StageReport> of(long runId) {
        return requireNonNull(of(List.of(runId)).get(runId));
    }

    /** Each run's finished stages, in order. */
    public Map<Long, List<StageReport>> of(Collection<Long> runIds) {
        DSLContext sql = database.sql();
        return Batches.fetchGroups(runIds, batch -> {
            var stages = sql.selectFrom(RUN_STAGE)
                    .where(RUN_STAGE.RUN_ID.in(batch))
                    .orderBy(RUN_STAGE.ORDINAL)
                    .fetch();
            Map<List<Number>, List<Record>> counts = sql.selectFrom(RUN_COUNT)
                    .where(RUN_COUNT.RUN_ID.in(batch))
                    .orderBy(RUN_COUNT.ORDINAL)
                    .fetchGroups(row -> List.of(row.get(RUN_COUNT.RUN_ID), row.get(RUN_COUNT.STAGE)), row -> row);
            Map<List<Number>, List<Note>> notes = sql.selectFrom(RUN_NOTE)
                    .where(RUN_NOTE.RUN_ID.in(batch))
                    .orderBy(RUN_NOTE.ORDINAL)
                    .fetchGroups(
                            row -> List.of(row.get(RUN_NOTE.RUN_ID), row.get(RUN_NOTE.STAGE)), StageReports::toNote);
            return stages.intoGroups(RUN_STAGE.RUN_ID, row -> {
                List<Number> stage = List.of(row.get(RUN_STAGE.RUN_ID), row.get(RUN_STAGE.ORDINAL));
                return toReport(row, counts.getOrDefault(stage, List.of()), notes.getOrDefault(stage, List.of()));
            });
        });
    }

    private static StageReport toReport(Record stage, List<Record> countRows, List<Note> notes) {
        Map<String, Long> counts = new LinkedHashMap<>();
        countRows.forEach(row -> counts.put(row.get(RUN_COUNT.NAME), row.get(RUN_COUNT.AMOUNT)));
        return new StageReport(
                stage.get(RUN_STAGE.NAME),
                RunStatus.valueOf(stage.get(RUN_STAGE.STATUS)),
                Duration.ofMillis(stage.get(RUN_STAGE.MILLIS)),
                stage.get(RUN_STAGE.ERROR),
                counts,
                notes);
    }

    private static Note toNote(Record row) {
        return new Note(
                Note.Kind.valueOf(row.get(RUN_NOTE.KIND)),
                row.get(RUN_NOTE.REASON),
                row.get(RUN_NOTE.AMOUNT),
                Stored.names(row.get(RUN_NOTE.EXAMPLES)));
    }
}
