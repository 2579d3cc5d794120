package io.cairn.catalog.history;

import static io.cairn.catalog.jooq.Tables.HISTORY_STATE;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a source's query history. The window and the counts add up over all crawls of one scope.
 *
 * @param availability how much of the history the last crawl could see
 * @param reason why that was not all, and the cure
 * @param windowStart the time of the earliest statement read
 * @param windowEnd the time of the latest statement read
 * @param checkedAt when the last crawl looked
 */
public record HistoryCoverage(
        Availability availability,
        @Nullable String reason,
        @Nullable Instant windowStart,
        @Nullable Instant windowEnd,
        long understood,
        long understoodInPart,
        long notUnderstood,
        Instant checkedAt) {

    /** How much of the history a crawl could see. Without all of it, dependants may be unknown. */
    public enum Availability {
        AVAILABLE,
        PARTIAL,
        UNAVAILABLE
    }

    /** The coverage of the source's last crawl; empty if none has looked for query history. */
    public static Optional<HistoryCoverage> of(Database database, long sourceId) {
        return Optional.ofNullable(of(database, List.of(sourceId)).get(sourceId));
    }

    /** As {@link #of(Database, long)}, by source id. */
    public static Map<Long, HistoryCoverage> of(Database database, Collection<Long> sourceIds) {
        Map<Long, HistoryCoverage> latest = new HashMap<>();
        for (List<Long> batch : Batches.of(sourceIds)) {
            database.sql()
                    .selectFrom(HISTORY_STATE)
                    .where(HISTORY_STATE.SOURCE_ID.in(batch))
                    .orderBy(HISTORY_STATE.CHANGE_NUMBER)
                    .forEach(row -> latest.put(row.get(HISTORY_STATE.SOURCE_ID), read(row)));
        }
        return latest;
    }

    public long seen() {
        return understood + understoodInPart + notUnderstood;
    }

    /** Adds these counts and this window to those stored for the scope, and replaces the rest. */
    public void addTo(Transaction transaction, long sourceId, String scope) {
        Condition ours = HISTORY_STATE.SOURCE_ID.eq(sourceId).and(HISTORY_STATE.SCOPE.eq(scope));
        HistoryCoverage sum = transaction
                .sql()
                .selectFrom(HISTORY_STATE)
                .where(ours)
                .fetchOptional(row -> after(read(row)))
                .orElse(this);
        transaction.sql().deleteFrom(HISTORY_STATE).where(ours).execute();
        transaction
                .sql()
                .insertInto(HISTORY_STATE)
                .set(HISTORY_STATE.SOURCE_ID, sourceId)
                .set(HISTORY_STATE.SCOPE, scope)
                .set(HISTORY_STATE.AVAILABILITY, availability.name())
                .set(HISTORY_STATE.REASON, Stored.textOrNull(reason))
                .set(HISTORY_STATE.WINDOW_START, sum.windowStart == null ? null : sum.windowStart.toEpochMilli())
                .set(HISTORY_STATE.WINDOW_END, sum.windowEnd == null ? null : sum.windowEnd.toEpochMilli())
                .set(HISTORY_STATE.UNDERSTOOD, sum.understood)
                .set(HISTORY_STATE.UNDERSTOOD_IN_PART, sum.understoodInPart)
                .set(HISTORY_STATE.NOT_UNDERSTOOD, sum.notUnderstood)
                .set(HISTORY_STATE.CHECKED_AT, checkedAt.toEpochMilli())
                .set(HISTORY_STATE.CHANGE_NUMBER, transaction.changeNumber())
                .execute();
    }

    private HistoryCoverage after(HistoryCoverage earlier) {
        List<Instant> times = Stream.of(windowStart, windowEnd, earlier.windowStart, earlier.windowEnd)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        return new HistoryCoverage(
                availability,
                reason,
                times.isEmpty() ? null : times.get(0),
                times.isEmpty() ? null : times.get(times.size() - 1),
                understood + earlier.understood,
                understoodInPart + earlier.understoodInPart,
                notUnderstood + earlier.notUnderstood,
                checkedAt);
    }

    private static HistoryCoverage read(Record row) {
        return new HistoryCoverage(
                Availability.valueOf(row.get(HISTORY_STATE.AVAILABILITY)),
                row.get(HISTORY_STATE.REASON),
                Stored.instantOrNull(row.get(HISTORY_STATE.WINDOW_START)),
                Stored.instantOrNull(row.get(HISTORY_STATE.WINDOW_END)),
                row.get(HISTORY_STATE.UNDERSTOOD),
                row.get(HISTORY_STATE.UNDERSTOOD_IN_PART),
                row.get(HISTORY_STATE.NOT_UNDERSTOOD),
                Instant.ofEpochMilli(row.get(HISTORY_STATE.CHECKED_AT)));
    }
}
