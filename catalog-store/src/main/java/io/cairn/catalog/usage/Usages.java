package io.cairn.catalog.usage;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.USAGE_ACCESS;
import static io.cairn.catalog.jooq.Tables.USAGE_COLUMN;
import static io.cairn.catalog.jooq.Tables.USAGE_COUNT;
import static io.cairn.catalog.jooq.Tables.USAGE_JOIN;
import static io.cairn.catalog.jooq.Tables.USAGE_SUMMARY;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Page;
import io.cairn.catalog.read.Datasets;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads usage, for many assets at once. */
public final class Usages {
    private static final Usage UNUSED = new Usage(0, 0, 0, null, null);

    private final Database database;
    private final DSLContext sql;
    private final Condition window;

    /** Over all the days that are kept. */
    public Usages(Database database) {
        this(database, DSL.noCondition());
    }

    private Usages(Database database, Condition window) {
        this.database = database;
        this.sql = database.sql();
        this.window = window;
    }

    /** Counts only this day and later ones. */
    public Usages since(LocalDate day) {
        return new Usages(database, USAGE_COUNT.EPOCH_DAY.ge((int) day.toEpochDay()));
    }

    /** No entry for a dataset whose usage is unknown. The last read and write are not bound by the window. */
    public Map<Long, Usage> ofDatasets(Collection<Long> ids) {
        Map<Long, Usage> reads = datasetReads().totals(ids);
        Map<Long, Usage> writes = accesses(true).totals(ids);
        Map<Long, Usage> known = new HashMap<>();
        for (List<Long> batch : Batches.of(ids)) {
            sql.selectFrom(USAGE_SUMMARY)
                    .where(USAGE_SUMMARY.DATASET_ID.in(batch))
                    .forEach(row -> {
                        long id = row.get(USAGE_SUMMARY.DATASET_ID);
                        Usage read = reads.getOrDefault(id, UNUSED);
                        known.put(
                                id,
                                new Usage(
                                        read.queryCount(),
                                        read.userCount(),
                                        writes.getOrDefault(id, UNUSED).queryCount(),
                                        Stored.instantOrNull(row.get(USAGE_SUMMARY.LAST_READ)),
                                        Stored.instantOrNull(row.get(USAGE_SUMMARY.LAST_WRITE))));
                    });
        }
        return known;
    }

    /** No entry for a column of a dataset whose usage is unknown. */
    public Map<Long, Usage> ofColumns(Collection<Long> ids) {
        Map<Long, Usage> reads = columnReads().totals(ids);
        return Batches.fetch(
                        ids,
                        batch -> sql.select(DATASET_COLUMN.ID)
                                .from(DATASET_COLUMN)
                                .join(USAGE_SUMMARY)
                                .on(USAGE_SUMMARY.DATASET_ID.eq(DATASET_COLUMN.DATASET_ID))
                                .where(DATASET_COLUMN.ID.in(batch))
                                .fetch(DATASET_COLUMN.ID))
                .stream()
                .distinct()
                .collect(Collectors.toMap(id -> id, id -> reads.getOrDefault(id, UNUSED)));
    }

    public UsageDetails datasetReads() {
        return accesses(false);
    }

    public UsageDetails columnReads() {
        return new UsageDetails(sql, USAGE_COLUMN.COLUMN_ID, USAGE_COLUMN.QUERY_ID, window);
    }

    private UsageDetails accesses(boolean writes) {
        return new UsageDetails(
                sql, USAGE_ACCESS.DATASET_ID, USAGE_ACCESS.QUERY_ID, window.and(USAGE_ACCESS.WRITES.eq(writes)));
    }

    /** The most common first. */
    public Map<Long, List<Usage.Join>> joins(Collection<Long> datasetIds, int most) {
        var other = DSL.when(USAGE_JOIN.LEFT_ID.eq(DATASET_COLUMN.ID), USAGE_JOIN.RIGHT_ID)
                .otherwise(USAGE_JOIN.LEFT_ID);
        return UsageDetails.firstOfEach(
                most,
                Batches.fetchGroups(
                        datasetIds,
                        batch -> sql.select(USAGE_ACCESS.DATASET_ID, DATASET_COLUMN.ID, other, UsageDetails.TIMES)
                                .from(USAGE_ACCESS)
                                .join(USAGE_JOIN)
                                .on(USAGE_JOIN.QUERY_ID.eq(USAGE_ACCESS.QUERY_ID))
                                .join(DATASET_COLUMN)
                                .on(DATASET_COLUMN.ID.in(USAGE_JOIN.LEFT_ID, USAGE_JOIN.RIGHT_ID))
                                .join(USAGE_COUNT)
                                .on(USAGE_COUNT.QUERY_ID.eq(USAGE_JOIN.QUERY_ID))
                                .where(USAGE_ACCESS.DATASET_ID.in(batch), USAGE_ACCESS.WRITES.eq(false), window)
                                .and(DATASET_COLUMN.DATASET_ID.eq(USAGE_ACCESS.DATASET_ID))
                                .and(USAGE_COUNT.COUNTED.gt(0L))
                                .groupBy(
                                        USAGE_ACCESS.DATASET_ID,
                                        DATASET_COLUMN.ID,
                                        USAGE_JOIN.LEFT_ID,
                                        USAGE_JOIN.RIGHT_ID)
                                .orderBy(UsageDetails.TIMES.desc(), USAGE_JOIN.LEFT_ID, USAGE_JOIN.RIGHT_ID)
                                .fetchGroups(
                                        USAGE_ACCESS.DATASET_ID,
                                        row -> new Usage.Join(
                                                row.value2(),
                                                row.value3(),
                                                row.value4().longValue()))));
    }

    /**
     * The datasets that nobody read in all the days that are kept, by id. Those whose history could not be seen in
     * full are never among them.
     *
     * @param sourceId null for every source
     */
    public Page<Dataset> unread(@Nullable Long sourceId, long afterId, int size) {
        var summarized = USAGE_SUMMARY.join(DATASET).on(DATASET.ID.eq(USAGE_SUMMARY.DATASET_ID));
        Condition unread = DSL.and(
                USAGE_SUMMARY.WATCHED.eq(true),
                USAGE_SUMMARY.POPULARITY.eq(0L),
                DATASET.RETIRED_AT.isNull(),
                sourceId == null ? DSL.noCondition() : DATASET.SOURCE_ID.eq(sourceId));
        List<Long> ids = sql.select(DATASET.ID)
                .from(summarized)
                .where(unread, DATASET.ID.gt(afterId))
                .orderBy(DATASET.ID)
                .limit(size + 1)
                .fetch(DATASET.ID);
        List<Dataset> datasets = new ArrayList<>(new TreeMap<>(new Datasets(database).byIds(ids)).values());
        return Page.ofOneMore(datasets, size, sql.fetchCount(summarized, unread));
    }
}
