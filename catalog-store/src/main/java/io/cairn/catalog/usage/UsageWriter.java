package io.cairn.catalog.usage;

import static io.cairn.catalog.jooq.Tables.USAGE_ACCESS;
import static io.cairn.catalog.jooq.Tables.USAGE_COLUMN;
import static io.cairn.catalog.jooq.Tables.USAGE_COUNT;
import static io.cairn.catalog.jooq.Tables.USAGE_JOIN;
import static io.cairn.catalog.jooq.Tables.USAGE_QUERY;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Transaction;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Adds executions to a source's stored usage, as part of the write that moves the log's position. */
public final class UsageWriter {
    private static final int SHAPES_AT_ONCE = 100;

    private record Row(long queryId, Count.Key key) {}

    private final Transaction transaction;
    private final DSLContext sql;
    private final long sourceId;
    private final BulkInsert queries = BulkInsert.of(
            USAGE_QUERY.ID, USAGE_QUERY.SOURCE_ID, USAGE_QUERY.SHAPE, USAGE_QUERY.FOOTPRINT, USAGE_QUERY.STATEMENT);
    private final BulkInsert accesses =
            BulkInsert.of(USAGE_ACCESS.QUERY_ID, USAGE_ACCESS.DATASET_ID, USAGE_ACCESS.WRITES);
    private final BulkInsert columns = BulkInsert.of(USAGE_COLUMN.QUERY_ID, USAGE_COLUMN.COLUMN_ID);
    private final BulkInsert joins = BulkInsert.of(USAGE_JOIN.QUERY_ID, USAGE_JOIN.LEFT_ID, USAGE_JOIN.RIGHT_ID);
    private final BulkInsert counts = BulkInsert.of(
            USAGE_COUNT.QUERY_ID,
            USAGE_COUNT.WITNESS,
            USAGE_COUNT.DATED,
            USAGE_COUNT.EPOCH_DAY,
            USAGE_COUNT.USER_NAME,
            USAGE_COUNT.SEEN,
            USAGE_COUNT.COUNTED,
            USAGE_COUNT.LAST_AT,
            USAGE_COUNT.RECORDED_AT);

    public UsageWriter(Transaction transaction, long sourceId) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.sourceId = sourceId;
    }

    public void add(Collection<Executions> executions) {
        Map<String, List<Executions>> byShape = executions.stream().collect(Collectors.groupingBy(Executions::shape));
        List<String> shapes = List.copyOf(byShape.keySet());
        for (int start = 0; start < shapes.size(); start += SHAPES_AT_ONCE) {
            List<String> some = shapes.subList(start, Math.min(shapes.size(), start + SHAPES_AT_ONCE));
            Condition ofShapes = USAGE_QUERY.SOURCE_ID.eq(sourceId).and(USAGE_QUERY.SHAPE.in(some));
            Map<List<String>, Long> ids =
                    new HashMap<>(sql.select(USAGE_QUERY.SHAPE, USAGE_QUERY.FOOTPRINT, USAGE_QUERY.ID)
                            .from(USAGE_QUERY)
                            .where(ofShapes)
                            .fetchMap(row -> List.of(row.value1(), row.value2()), row -> row.value3()));
            Map<String, List<Count>> stored = sql.select(USAGE_COUNT.fields())
                    .select(USAGE_QUERY.SHAPE)
                    .from(USAGE_QUERY)
                    .join(USAGE_COUNT)
                    .on(USAGE_COUNT.QUERY_ID.eq(USAGE_QUERY.ID))
                    .where(ofShapes)
                    .fetchGroups(USAGE_QUERY.SHAPE, UsageWriter::toCount);
            some.forEach(
                    shape -> merge(requireNonNull(byShape.get(shape)), stored.getOrDefault(shape, List.of()), ids));
            Stream.of(queries, accesses, columns, joins, counts).forEach(rows -> rows.execute(transaction));
        }
    }

    private void merge(List<Executions> ofOneShape, List<Count> stored, Map<List<String>, Long> ids) {
        Map<Row, Count> rows = new HashMap<>();
        stored.forEach(count -> rows.put(new Row(count.queryId, count.key), count));
        int firstChangedDay = Integer.MAX_VALUE;
        for (Executions query : ofOneShape) {
            long id =
                    ids.computeIfAbsent(List.of(query.shape(), query.footprint().digest()), key -> insert(query));
            for (Count added : query.counts()) {
                Count sum = rows.computeIfAbsent(new Row(id, added.key), row -> new Count(row.key()));
                sum.queryId = id;
                sum.recordedAt = transaction.now();
                sum.add(added.seen, added.lastAt);
                firstChangedDay = Math.min(firstChangedDay, added.key.day());
            }
        }
        long[] countedBefore = stored.stream().mapToLong(count -> count.counted).toArray();
        Reconciliation.settle(rows.values());
        for (int index = 0; index < countedBefore.length; index++) {
            if (stored.get(index).counted != countedBefore[index]) {
                firstChangedDay =
                        Math.min(firstChangedDay, stored.get(index).key.day());
            }
        }
        rewriteFrom(firstChangedDay, stored, rows.values());
    }

    private void rewriteFrom(int day, List<Count> stored, Collection<Count> all) {
        Set<Long> outdated = stored.stream()
                .filter(count -> count.key.day() >= day)
                .map(count -> count.queryId)
                .collect(Collectors.toSet());
        for (List<Long> batch : Batches.of(outdated)) {
            sql.deleteFrom(USAGE_COUNT)
                    .where(USAGE_COUNT.QUERY_ID.in(batch), USAGE_COUNT.EPOCH_DAY.ge(day))
                    .execute();
        }
        for (Count count : all) {
            Count.Key key = count.key;
            if (key.day() >= day) {
                counts.add(
                        count.queryId,
                        key.witness(),
                        key.dated(),
                        key.day(),
                        key.user(),
                        count.seen,
                        count.counted,
                        count.lastAt,
                        count.recordedAt);
            }
        }
    }

    private long insert(Executions query) {
        long id = transaction.nextId();
        Footprint footprint = query.footprint();
        queries.add(id, sourceId, query.shape(), footprint.digest(), query.statement());
        footprint.reads().forEach(dataset -> accesses.add(id, dataset, false));
        footprint.writes().forEach(dataset -> accesses.add(id, dataset, true));
        footprint.columns().forEach(column -> columns.add(id, column));
        footprint.joins().forEach(join -> joins.add(id, join.left(), join.right()));
        return id;
    }

    private static Count toCount(Record row) {
        Count count = new Count(new Count.Key(
                row.get(USAGE_COUNT.WITNESS),
                row.get(USAGE_COUNT.DATED),
                row.get(USAGE_COUNT.EPOCH_DAY),
                row.get(USAGE_COUNT.USER_NAME)));
        count.queryId = row.get(USAGE_COUNT.QUERY_ID);
        count.counted = row.get(USAGE_COUNT.COUNTED);
        count.recordedAt = row.get(USAGE_COUNT.RECORDED_AT);
        count.add(row.get(USAGE_COUNT.SEEN), row.get(USAGE_COUNT.LAST_AT));
        return count;
    }
}
