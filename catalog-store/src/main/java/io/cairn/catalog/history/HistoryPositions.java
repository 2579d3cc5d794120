package io.cairn.catalog.history;

import static io.cairn.catalog.jooq.Tables.HISTORY_POSITION;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** How far one stage of one scope has read each stream of a source's history. Not thread-safe. */
public final class HistoryPositions {
    /** The change number of the last commit, kept as a stream of its own. */
    private static final String REVISION = "revision";

    private final Database database;
    private final long sourceId;
    private final String scope;
    private final String stage;
    private final Map<String, String> positions;
    private @Nullable String revision;

    public HistoryPositions(Database database, long sourceId, String scope, String stage) {
        this.database = database;
        this.sourceId = sourceId;
        this.scope = scope;
        this.stage = stage;
        this.positions = new HashMap<>(fetch(database.sql(), DSL.noCondition()));
        this.revision = positions.remove(REVISION);
    }

    /** By stream. */
    public Map<String, String> all() {
        return Map.copyOf(positions);
    }

    /**
     * Moves some positions, in one transaction with the storing of what was read up to them.
     *
     * @return false, having done nothing, if another crawl has committed since these positions were loaded
     */
    public boolean commit(Map<String, String> reached, Consumer<Transaction> results) {
        Map<String, String> moved = new HashMap<>(reached);
        moved.entrySet().removeAll(positions.entrySet());
        boolean committed = database.writeAndGet(transaction -> {
            DSLContext sql = transaction.sql();
            if (!Objects.equals(
                    revision, fetch(sql, HISTORY_POSITION.STREAM.eq(REVISION)).get(REVISION))) {
                return false;
            }
            results.accept(transaction);
            if (!moved.isEmpty()) {
                moved.put(REVISION, Long.toString(transaction.changeNumber()));
                replace(transaction, moved);
            }
            return true;
        });
        if (committed && !moved.isEmpty()) {
            revision = moved.remove(REVISION);
            positions.putAll(moved);
        }
        return committed;
    }

    private void replace(Transaction transaction, Map<String, String> moved) {
        for (List<String> streams : Batches.of(moved.keySet())) {
            transaction
                    .sql()
                    .deleteFrom(HISTORY_POSITION)
                    .where(ours(), HISTORY_POSITION.STREAM.in(streams))
                    .execute();
        }
        BulkInsert rows = BulkInsert.of(
                HISTORY_POSITION.SOURCE_ID,
                HISTORY_POSITION.SCOPE,
                HISTORY_POSITION.STAGE,
                HISTORY_POSITION.STREAM,
                HISTORY_POSITION.CONTENT);
        moved.forEach((stream, content) -> rows.add(sourceId, scope, stage, stream, content));
        rows.execute(transaction);
    }

    private Map<String, String> fetch(DSLContext sql, Condition condition) {
        return sql.selectFrom(HISTORY_POSITION)
                .where(ours(), condition)
                .fetchMap(HISTORY_POSITION.STREAM, HISTORY_POSITION.CONTENT);
    }

    private Condition ours() {
        return DSL.and(
                HISTORY_POSITION.SOURCE_ID.eq(sourceId),
                HISTORY_POSITION.SCOPE.eq(scope),
                HISTORY_POSITION.STAGE.eq(stage));
    }
}
