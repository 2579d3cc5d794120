package io.cairn.catalog.lineage;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;

import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.read.Datasets;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The stored producers of one origin in one source. */
public final class Producers {
    /** How well a producer's statement was understood. */
    public record Result(
            Understanding understanding, @Nullable String problem) {}

    private final Database database;
    private final Condition ours;

    public Producers(Database database, long sourceId, LineageOrigin origin) {
        this.database = database;
        this.ours = condition(sourceId, origin);
    }

    /** The key under which a view produces its edges. */
    public static String ofView(long datasetId) {
        return Long.toString(datasetId);
    }

    static Condition condition(long sourceId, LineageOrigin origin) {
        return EVIDENCE.SOURCE_ID.eq(sourceId).and(EVIDENCE.ORIGIN.eq(origin.name()));
    }

    /** Of producers that are views: those whose dataset has since become something else, such as a table. */
    public List<String> ofFormerViews() {
        return database.sql()
                .select(EVIDENCE.PRODUCER)
                .from(EVIDENCE)
                .join(DATASET)
                .on(DATASET.ID.eq(DSL.when(ours, EVIDENCE.PRODUCER.cast(Long.class))))
                .where(ours, DSL.not(Datasets.IS_VIEW))
                .fetch(EVIDENCE.PRODUCER);
    }

    /** Those whose edges were worked out from this very basis, and so need not be worked out again. */
    public Map<String, Result> basedOn(String basis) {
        return database.sql()
                .select(EVIDENCE.PRODUCER, EVIDENCE.UNDERSTANDING, EVIDENCE.PROBLEM)
                .from(EVIDENCE)
                .where(ours, EVIDENCE.BASIS.eq(basis))
                .fetchMap(EVIDENCE.PRODUCER, row -> new Result(Understanding.valueOf(row.value2()), row.value3()));
    }

    /** Records that these producers are still in use. */
    public void renew(Collection<String> producers) {
        if (producers.isEmpty()) {
            return;
        }
        database.write(transaction -> {
            for (List<String> batch : Batches.of(producers)) {
                transaction
                        .sql()
                        .update(EVIDENCE)
                        .set(EVIDENCE.LAST_SEEN, transaction.now())
                        .where(ours, EVIDENCE.PRODUCER.in(batch))
                        .execute();
            }
        });
    }
}
