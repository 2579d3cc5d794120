package io.cairn.catalog.usage;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.USAGE_ACCESS;
import static io.cairn.catalog.jooq.Tables.USAGE_COLUMN;
import static io.cairn.catalog.jooq.Tables.USAGE_COUNT;
import static io.cairn.catalog.jooq.Tables.USAGE_JOIN;
import static io.cairn.catalog.jooq.Tables.USAGE_QUERY;
import static io.cairn.catalog.jooq.Tables.USAGE_SUMMARY;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Keeps what is worked out from a source's counts: whose usage is known, popularity, and the last read and write. */
public final class UsageSummaries {
    /** How long a day's counts are kept after the last crawl that added to them. */
    public static final Duration RETENTION = Duration.ofDays(90);

    private record Summary(
            boolean watched,
            long popularity,
            @Nullable Long lastRead,
            @Nullable Long lastWrite) {
        static final Summary UNKNOWN = new Summary(false, 0, null, null);

        /** Search tells popularities apart only by their doublings. */
        int rank() {
            return Long.SIZE - Long.numberOfLeadingZeros(popularity);
        }
    }

    private final Database database;
    private final long sourceId;

    public UsageSummaries(Database database, long sourceId) {
        this.database = database;
        this.sourceId = sourceId;
    }

    /** The number of reads of each dataset whose usage is known. */
    public static Map<Long, Long> popularity(Database database, List<Long> datasetIds) {
        return database.sql()
                .selectFrom(USAGE_SUMMARY)
                .where(USAGE_SUMMARY.DATASET_ID.in(datasetIds))
                .fetchMap(USAGE_SUMMARY.DATASET_ID, USAGE_SUMMARY.POPULARITY);
    }

    /** Forgets the counts that are past their retention, and the queries that are left with none. */
    public void prune(Instant now) {
        var ours = DSL.select(USAGE_QUERY.ID).from(USAGE_QUERY).where(USAGE_QUERY.SOURCE_ID.eq(sourceId));
        Condition old = USAGE_COUNT
                .QUERY_ID
                .in(ours)
                .and(USAGE_COUNT.RECORDED_AT.lt(now.minus(RETENTION).toEpochMilli()));
        if (!database.sql().fetchExists(USAGE_COUNT, old)) {
            return;
        }
        database.write(transaction -> {
            DSLContext sql = transaction.sql();
            sql.deleteFrom(USAGE_COUNT).where(old).execute();
            List<Long> unused = sql.select(USAGE_QUERY.ID)
                    .from(USAGE_QUERY)
                    .where(USAGE_QUERY.SOURCE_ID.eq(sourceId))
                    .andNotExists(DSL.selectOne().from(USAGE_COUNT).where(USAGE_COUNT.QUERY_ID.eq(USAGE_QUERY.ID)))
                    .fetch(USAGE_QUERY.ID);
            for (List<Long> batch : Batches.of(unused)) {
                Stream.of(USAGE_ACCESS.QUERY_ID, USAGE_COLUMN.QUERY_ID, USAGE_JOIN.QUERY_ID, USAGE_QUERY.ID)
                        .forEach(key -> sql.deleteFrom(key.getTable())
                                .where(key.in(batch))
                                .execute());
            }
        });
    }

    /**
     * Brings the summaries up to date with the counts.
     *
     * @param watched datasets for which everybody's statements could be seen
     */
    public void refresh(Collection<Long> watched) {
        Map<Long, Summary> stored = database.sql()
                .select(USAGE_SUMMARY.fields())
                .from(USAGE_SUMMARY)
                .join(DATASET)
                .on(DATASET.ID.eq(USAGE_SUMMARY.DATASET_ID))
                .where(DATASET.SOURCE_ID.eq(sourceId))
                .fetchMap(
                        USAGE_SUMMARY.DATASET_ID,
                        row -> new Summary(
                                row.get(USAGE_SUMMARY.WATCHED),
                                row.get(USAGE_SUMMARY.POPULARITY),
                                row.get(USAGE_SUMMARY.LAST_READ),
                                row.get(USAGE_SUMMARY.LAST_WRITE)));
        Map<Long, Summary> current = new HashMap<>();
        stored.forEach((id, old) -> current.put(id, new Summary(old.watched(), 0, old.lastRead(), old.lastWrite())));
        for (long id : watched) {
            Summary old = current.getOrDefault(id, Summary.UNKNOWN);
            current.put(id, new Summary(true, 0, old.lastRead(), old.lastWrite()));
        }
        addCounts(current);
        current.entrySet().removeAll(stored.entrySet());
        for (List<Long> batch : Batches.of(current.keySet())) {
            database.write(transaction -> store(transaction, batch, current, stored));
        }
    }

    private void addCounts(Map<Long, Summary> summaries) {
        var perQuery = DSL.select(
                        USAGE_COUNT.QUERY_ID,
                        DSL.sum(USAGE_COUNT.COUNTED).as("times"),
                        DSL.max(USAGE_COUNT.LAST_AT).as("latest"))
                .from(USAGE_QUERY)
                .join(USAGE_COUNT)
                .on(USAGE_COUNT.QUERY_ID.eq(USAGE_QUERY.ID))
                .where(USAGE_QUERY.SOURCE_ID.eq(sourceId), USAGE_COUNT.COUNTED.gt(0L))
                .groupBy(USAGE_COUNT.QUERY_ID)
                .asTable("per_query");
        database.sql()
                .select(
                        USAGE_ACCESS.DATASET_ID,
                        USAGE_ACCESS.WRITES,
                        DSL.sum(perQuery.field("times", Long.class)),
                        DSL.max(perQuery.field("latest", Long.class)))
                .from(perQuery)
                .join(USAGE_ACCESS)
                .on(USAGE_ACCESS.QUERY_ID.eq(perQuery.field(USAGE_COUNT.QUERY_ID)))
                .groupBy(USAGE_ACCESS.DATASET_ID, USAGE_ACCESS.WRITES)
                .forEach(row -> {
                    Summary old = summaries.getOrDefault(row.value1(), Summary.UNKNOWN);
                    summaries.put(
                            row.value1(),
                            row.value2()
                                    ? new Summary(old.watched(), old.popularity(), old.lastRead(), row.value4())
                                    : new Summary(
                                            old.watched(), row.value3().longValue(), row.value4(), old.lastWrite()));
                });
    }

    private static void store(
            Transaction transaction, List<Long> ids, Map<Long, Summary> current, Map<Long, Summary> stored) {
        transaction
                .sql()
                .deleteFrom(USAGE_SUMMARY)
                .where(USAGE_SUMMARY.DATASET_ID.in(ids))
                .execute();
        BulkInsert rows = BulkInsert.of(
                USAGE_SUMMARY.DATASET_ID,
                USAGE_SUMMARY.WATCHED,
                USAGE_SUMMARY.POPULARITY,
                USAGE_SUMMARY.LAST_READ,
                USAGE_SUMMARY.LAST_WRITE);
        List<Long> reranked = new ArrayList<>();
        for (long id : ids) {
            Summary summary = requireNonNull(current.get(id));
            rows.add(id, summary.watched(), summary.popularity(), summary.lastRead(), summary.lastWrite());
            if (summary.rank() != stored.getOrDefault(id, Summary.UNKNOWN).rank()) {
                reranked.add(id);
            }
        }
        rows.execute(transaction);
        transaction
                .sql()
                .update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.ID.in(reranked))
                .execute();
    }
}
