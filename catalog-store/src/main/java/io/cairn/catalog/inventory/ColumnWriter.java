package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.PAST_COLUMN;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.schema.ColumnDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes columns within one transaction. New rows are sent by {@link #finish}. */
final class ColumnWriter {
    private record StoredColumn(long id, ColumnRow row, boolean retired) {}

    private final Transaction transaction;
    private final KnownAssets known;
    private final BulkInsert added = BulkInsert.of(
            DATASET_COLUMN.ID,
            DATASET_COLUMN.DATASET_ID,
            DATASET_COLUMN.PATH,
            DATASET_COLUMN.ORDINAL,
            DATASET_COLUMN.NATIVE_TYPE,
            DATASET_COLUMN.LOGICAL_TYPE,
            DATASET_COLUMN.NULLABLE,
            DATASET_COLUMN.DEFAULT_VALUE,
            DATASET_COLUMN.COMMENT,
            DATASET_COLUMN.NATIVE_ID);
    private final BulkInsert past = BulkInsert.of(
            PAST_COLUMN.DATASET_ID,
            PAST_COLUMN.VERSION,
            PAST_COLUMN.ORDINAL,
            PAST_COLUMN.COLUMN_ID,
            PAST_COLUMN.PATH,
            PAST_COLUMN.NATIVE_TYPE,
            PAST_COLUMN.NULLABLE);

    ColumnWriter(Transaction transaction, KnownAssets known) {
        this.transaction = transaction;
        this.known = known;
    }

    void insert(long datasetId, List<ColumnDefinition> columns) {
        for (ColumnRow row : ColumnRow.flatten(columns)) {
            insert(datasetId, row);
        }
    }

    void insert(long datasetId, ColumnRow row) {
        added.add(
                transaction.nextId(),
                datasetId,
                row.path(),
                row.ordinal(),
                row.nativeType(),
                row.logicalType(),
                row.nullable(),
                row.defaultValue(),
                row.comment(),
                row.nativeId());
    }

    /**
     * Makes a dataset's stored columns say what was seen. Columns are matched by name, and by the source's id only
     * when the name is gone; those not matched are retired.
     *
     * @param sameObject false if the table was made anew, so that its column ids say nothing about the old ones
     * @return whether the schema changed; the old one is then kept as a past version
     */
    boolean update(KnownDataset dataset, List<ColumnDefinition> columns, boolean sameObject) {
        List<StoredColumn> stored = load(dataset.id());
        List<ColumnRow> rows = ColumnRow.flatten(columns);
        Map<String, StoredColumn> byName = new HashMap<>();
        stored.forEach(column -> byName.put(known.key(column.row().path()), column));
        Map<String, StoredColumn> nameless = new HashMap<>(byName);
        rows.forEach(row -> nameless.remove(known.key(row.path())));
        Map<String, StoredColumn> renamable = new HashMap<>();
        for (StoredColumn column : nameless.values()) {
            if (sameObject && !column.retired() && column.row().nativeId() != null) {
                renamable.put(column.row().nativeId(), column);
            }
        }

        Set<Long> gone = stored.stream()
                .filter(column -> !column.retired())
                .map(StoredColumn::id)
                .collect(Collectors.toCollection(HashSet::new));
        boolean changed = false;
        for (ColumnRow row : rows) {
            StoredColumn old = byName.getOrDefault(known.key(row.path()), renamable.get(row.nativeId()));
            changed |= old == null || old.retired() || !old.row().hasShapeOf(row);
            if (old == null) {
                insert(dataset.id(), row);
            } else {
                gone.remove(old.id());
                update(dataset.id(), old, row);
            }
        }
        retire(gone);
        changed |= !gone.isEmpty();
        if (changed && !dataset.placeholder()) {
            keepAsPast(dataset, stored);
        }
        return changed;
    }

    void finish() {
        added.execute(transaction);
        past.execute(transaction);
    }

    private void update(long datasetId, StoredColumn old, ColumnRow row) {
        if (!old.retired() && old.row().equals(row)) {
            return;
        }
        if (!old.row().path().equals(row.path())) {
            FormerNames.add(transaction, datasetId, old.row().path(), old.id());
        }
        transaction
                .sql()
                .update(DATASET_COLUMN)
                .set(DATASET_COLUMN.PATH, row.path())
                .set(DATASET_COLUMN.ORDINAL, row.ordinal())
                .set(DATASET_COLUMN.NATIVE_TYPE, row.nativeType())
                .set(DATASET_COLUMN.LOGICAL_TYPE, row.logicalType())
                .set(DATASET_COLUMN.NULLABLE, row.nullable())
                .set(DATASET_COLUMN.DEFAULT_VALUE, row.defaultValue())
                .set(DATASET_COLUMN.COMMENT, row.comment())
                .set(DATASET_COLUMN.NATIVE_ID, row.nativeId())
                .setNull(DATASET_COLUMN.RETIRED_AT)
                .where(DATASET_COLUMN.ID.eq(old.id()))
                .execute();
    }

    private void retire(Set<Long> ids) {
        for (List<Long> batch : Batches.of(ids)) {
            transaction
                    .sql()
                    .update(DATASET_COLUMN)
                    .set(DATASET_COLUMN.RETIRED_AT, transaction.now())
                    .where(DATASET_COLUMN.ID.in(batch))
                    .execute();
        }
    }

    private void keepAsPast(KnownDataset dataset, List<StoredColumn> stored) {
        int ordinal = 0;
        for (StoredColumn column : stored) {
            if (!column.retired()) {
                ColumnRow row = column.row();
                past.add(
                        dataset.id(),
                        dataset.schemaVersion(),
                        ++ordinal,
                        column.id(),
                        row.path(),
                        row.nativeType(),
                        row.nullable());
            }
        }
    }

    private List<StoredColumn> load(long datasetId) {
        return transaction
                .sql()
                .select(
                        DATASET_COLUMN.ID,
                        DATASET_COLUMN.PATH,
                        DATASET_COLUMN.ORDINAL,
                        DATASET_COLUMN.NATIVE_TYPE,
                        DATASET_COLUMN.LOGICAL_TYPE,
                        DATASET_COLUMN.NULLABLE,
                        DATASET_COLUMN.DEFAULT_VALUE,
                        DATASET_COLUMN.COMMENT,
                        DATASET_COLUMN.NATIVE_ID,
                        DATASET_COLUMN.RETIRED_AT)
                .from(DATASET_COLUMN)
                .where(DATASET_COLUMN.DATASET_ID.eq(datasetId))
                .orderBy(DATASET_COLUMN.ORDINAL, DATASET_COLUMN.ID)
                .fetch(row -> new StoredColumn(
                        row.value1(),
                        new ColumnRow(
                                row.value2(),
                                row.value3(),
                                row.value4(),
                                row.value5(),
                                row.value6(),
                                row.value7(),
                                row.value8(),
                                row.value9()),
                        row.value10() != null));
    }
}
