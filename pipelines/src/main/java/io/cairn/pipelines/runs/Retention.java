package io.cairn.pipelines.runs;

import static io.cairn.catalog.jooq.Tables.RUN;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How long finished runs are kept. A pipeline's newest few always are, and so is its last success.
 *
 * @param count the most for one pipeline
 */
public record Retention(Duration age, int count) {
    public static final Retention DEFAULT = new Retention(Duration.ofDays(90), 1_000);
    private static final int ALWAYS_KEPT = 20;

    void prune(Database database, long pipelineId) {
        var finished = database.sql()
                .select(RUN.ID, RUN.QUEUED_AT, RUN.STATUS)
                .from(RUN)
                .where(RUN.PIPELINE_ID.eq(pipelineId), RUN.FINISHED_AT.isNotNull(), RUN.TO_ANNOUNCE.isFalse())
                .orderBy(RUN.ID.desc())
                .fetch();
        int lastSuccess = finished.getValues(RUN.STATUS).indexOf(RunStatus.SUCCEEDED.name());
        long oldest = Instant.now().minus(age).toEpochMilli();
        List<Long> old = IntStream.range(Math.min(ALWAYS_KEPT, count), finished.size())
                .filter(index -> index != lastSuccess
                        && (index >= count || finished.get(index).value2() < oldest))
                .mapToObj(index -> finished.get(index).value1())
                .toList();
        for (List<Long> batch : Batches.of(old)) {
            database.write(transaction ->
                    transaction.sql().deleteFrom(RUN).where(RUN.ID.in(batch)).execute());
        }
    }
}
