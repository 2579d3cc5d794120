package io.cairn.catalog.store;

import static io.cairn.catalog.jooq.Tables.CATALOG_STATE;
import static io.cairn.catalog.jooq.Tables.CONTAINER;

import io.cairn.catalog.jooq.DefaultSchema;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jooq.Cursor;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/** Copies a whole store, as of one instant, into another of either kind. */
public final class StoreCopy {
    private static final int ROWS_IN_A_BATCH = 500;

    private StoreCopy() {}

    /**
     * Returns the number of rows. Writers of the first store do not wait. The copy gets an id of its own, so that no
     * index and no load's target takes it for the original, which may have moved on.
     *
     * @throws CairnException if the second store is not empty; it is then as it was
     */
    public static long copy(Database from, Database into) {
        List<Table<?>> tables = inOrderOfReferences();
        return from.readSnapshot(source -> into.writeAndGet(transaction -> {
            if (tables.stream().anyMatch(table -> transaction.sql().fetchExists(table))) {
                throw new CairnException(
                        ErrorCode.CONFLICT, "The store is not empty. Point CAIRN_HOME or CAIRN_STORE at a new one.");
            }
            long rows = tables.stream()
                    .mapToLong(table -> copy(source, table, transaction))
                    .sum();
            Record state = source.selectFrom(CATALOG_STATE).fetchSingle();
            state.set(CATALOG_STATE.STORE_ID, UUID.randomUUID().toString());
            transaction.sql().update(CATALOG_STATE).set(state.intoMap()).execute();
            return rows;
        }));
    }

    private static long copy(DSLContext source, Table<?> table, Transaction transaction) {
        BulkInsert batch = BulkInsert.of(table.fieldStream().toArray(TableField<?, ?>[]::new));
        // A container's name is longer than its parent's, which must be there first.
        List<Field<?>> order = table.equals(CONTAINER) ? List.of(DSL.length(CONTAINER.FQN)) : List.of();
        long count = 0;
        try (Cursor<Record> rows = source.select(table.fields())
                .from(table)
                .orderBy(order)
                .fetchSize(ROWS_IN_A_BATCH)
                .fetchLazy()) {
            for (Record row : rows) {
                batch.add(row.intoArray());
                if (++count % ROWS_IN_A_BATCH == 0) {
                    batch.execute(transaction);
                }
            }
        }
        batch.execute(transaction);
        return count;
    }

    private static List<Table<?>> inOrderOfReferences() {
        Set<Table<?>> ordered = new LinkedHashSet<>();
        DefaultSchema.DEFAULT_SCHEMA.getTables().forEach(table -> addAfterReferences(table, ordered));
        ordered.remove(CATALOG_STATE);
        return List.copyOf(ordered);
    }

    private static void addAfterReferences(Table<?> table, Set<Table<?>> ordered) {
        table.getReferences().stream()
                .map(key -> key.getKey().getTable())
                .filter(parent -> !parent.equals(table))
                .forEach(parent -> addAfterReferences(parent, ordered));
        ordered.add(table);
    }
}
