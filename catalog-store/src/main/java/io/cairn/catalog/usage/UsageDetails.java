package io.cairn.catalog.usage;

import static io.cairn.catalog.jooq.Tables.USAGE_COUNT;
import static io.cairn.catalog.jooq.Tables.USAGE_QUERY;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Stored;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SelectConditionStep;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/** The reads of datasets, or of columns, from some day on. Every method answers for many at once, by id. */
public final class UsageDetails {
    static final Field<BigDecimal> TIMES = DSL.sum(USAGE_COUNT.COUNTED);
    private static final Field<Integer> USERS = DSL.countDistinct(DSL.nullif(USAGE_COUNT.USER_NAME, DSL.inline("")));
    private static final Field<Long> LATEST =
            DSL.max(DSL.when(USAGE_COUNT.COUNTED.gt(DSL.inline(0L)), USAGE_COUNT.LAST_AT));

    private final DSLContext sql;
    private final TableField<?, Long> subject;
    private final Field<Long> query;
    private final Condition counts;

    UsageDetails(DSLContext sql, TableField<?, Long> subject, Field<Long> query, Condition counts) {
        this.sql = sql;
        this.subject = subject;
        this.query = query;
        this.counts = counts;
    }

    /** No entry for what has none. */
    Map<Long, Usage> totals(Collection<Long> ids) {
        Map<Long, Usage> totals = new HashMap<>();
        for (List<Long> batch : Batches.of(ids)) {
            totals.putAll(select(batch, USERS, LATEST)
                    .groupBy(subject)
                    .fetchMap(
                            subject,
                            row -> new Usage(
                                    times(row), row.get(USERS), 0, Stored.instantOrNull(row.get(LATEST)), null)));
        }
        return totals;
    }

    /** Oldest first. Days without reads are left out. */
    public Map<Long, List<Usage.Day>> days(Collection<Long> ids) {
        return Batches.fetchGroups(
                ids,
                batch -> select(batch, USAGE_COUNT.EPOCH_DAY, USERS)
                        .groupBy(subject, USAGE_COUNT.EPOCH_DAY)
                        .having(TIMES.gt(BigDecimal.ZERO))
                        .orderBy(USAGE_COUNT.EPOCH_DAY)
                        .fetchGroups(
                                subject,
                                row -> new Usage.Day(
                                        LocalDate.ofEpochDay(row.get(USAGE_COUNT.EPOCH_DAY)),
                                        times(row),
                                        row.get(USERS))));
    }

    public Map<Long, List<Usage.User>> topUsers(Collection<Long> ids, int most) {
        return top(ids, USAGE_COUNT.USER_NAME, USAGE_COUNT.USER_NAME.ne(""), most, Usage.User::new);
    }

    public Map<Long, List<Usage.Query>> topQueries(Collection<Long> ids, int most) {
        Map<Long, List<Map.Entry<Long, Long>>> top =
                top(ids, USAGE_COUNT.QUERY_ID, DSL.noCondition(), most, Map::entry);
        Set<Long> queryIds = top.values().stream()
                .flatMap(List::stream)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Map<Long, String> texts = new HashMap<>();
        for (List<Long> batch : Batches.of(queryIds)) {
            texts.putAll(sql.selectFrom(USAGE_QUERY)
                    .where(USAGE_QUERY.ID.in(batch))
                    .fetchMap(USAGE_QUERY.ID, USAGE_QUERY.STATEMENT));
        }
        Map<Long, List<Usage.Query>> queries = new HashMap<>();
        top.forEach((id, entries) -> queries.put(
                id,
                entries.stream()
                        .map(entry -> new Usage.Query(texts.getOrDefault(entry.getKey(), ""), entry.getValue()))
                        .toList()));
        return queries;
    }

    private <K, T> Map<Long, List<T>> top(
            Collection<Long> ids, Field<K> key, Condition condition, int most, BiFunction<K, Long, T> make) {
        return firstOfEach(
                most,
                Batches.fetchGroups(
                        ids,
                        batch -> select(batch, key)
                                .and(condition)
                                .and(USAGE_COUNT.COUNTED.gt(0L))
                                .groupBy(subject, key)
                                .orderBy(TIMES.desc(), key)
                                .fetchGroups(subject, row -> make.apply(row.get(key), times(row)))));
    }

    static <T> Map<Long, List<T>> firstOfEach(int most, Map<Long, List<T>> lists) {
        lists.replaceAll((id, list) -> List.copyOf(list.subList(0, Math.min(most, list.size()))));
        return lists;
    }

    private SelectConditionStep<Record> select(List<Long> ids, Field<?>... fields) {
        return sql.select(fields)
                .select(subject, TIMES)
                .from(subject.getTable())
                .join(USAGE_COUNT)
                .on(USAGE_COUNT.QUERY_ID.eq(query))
                .where(subject.in(ids), counts, isBelieved());
    }

    /** Totals know no search path. Where a log shows that a statement read other tables, their reading of it is void. */
    private static Condition isBelieved() {
        var other = USAGE_COUNT.as("other_count");
        return USAGE_COUNT
                .COUNTED
                .gt(0L)
                .orExists(DSL.selectOne()
                        .from(other)
                        .where(other.QUERY_ID.eq(USAGE_COUNT.QUERY_ID), other.COUNTED.gt(0L)));
    }

    private static long times(Record row) {
        return row.get(TIMES).longValue();
    }
}
