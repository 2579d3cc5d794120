package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_KEY;
import static io.cairn.catalog.jooq.Tables.DATASET_PARTITION;
import static io.cairn.catalog.jooq.Tables.DATASET_PROPERTY;
import static io.cairn.catalog.jooq.Tables.SCHEMA_VERSION;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Writes datasets with all that belongs to them, within one transaction. New rows are sent by {@link #finish}. */
final class DatasetWriter {
    private final Transaction transaction;
    private final KnownAssets known;
    private final long listing;
    private final ColumnWriter columns;
    private final BulkInsert datasets = BulkInsert.of(
            DATASET.ID,
            DATASET.SOURCE_ID,
            DATASET.CONTAINER_ID,
            DATASET.NAME,
            DATASET.KIND,
            DATASET.NATIVE_ID,
            DATASET.COMMENT,
            DATASET.OWNER,
            DATASET.VIEW_SQL,
            DATASET.ESTIMATED_ROWS,
            DATASET.ESTIMATED_BYTES,
            DATASET.FINGERPRINT,
            DATASET.SCHEMA_VERSION,
            DATASET.LISTING,
            DATASET.CHANGE_NUMBER,
            DATASET.FIRST_SEEN,
            DATASET.CHANGED_AT);
    private final BulkInsert versions =
            BulkInsert.of(SCHEMA_VERSION.DATASET_ID, SCHEMA_VERSION.VERSION, SCHEMA_VERSION.CREATED_AT);
    private final BulkInsert keys = BulkInsert.of(
            DATASET_KEY.DATASET_ID,
            DATASET_KEY.ORDINAL,
            DATASET_KEY.KIND,
            DATASET_KEY.NAME,
            DATASET_KEY.COLUMN_NAMES,
            DATASET_KEY.REFERENCED_PATH,
            DATASET_KEY.REFERENCED_COLUMNS);
    private final BulkInsert properties =
            BulkInsert.of(DATASET_PROPERTY.DATASET_ID, DATASET_PROPERTY.NAME, DATASET_PROPERTY.CONTENT);
    private final BulkInsert partitions = BulkInsert.of(DATASET_PARTITION.DATASET_ID, DATASET_PARTITION.PATH);

    DatasetWriter(Transaction transaction, KnownAssets known, long listing) {
        this.transaction = transaction;
        this.known = known;
        this.listing = listing;
        this.columns = new ColumnWriter(transaction, known);
    }

    KnownDataset insert(SeenDataset seen) {
        DatasetDefinition definition = seen.definition();
        KnownDataset dataset =
                remember(transaction.nextId(), seen, definition.kind() == DatasetKind.PLACEHOLDER ? 0 : 1);
        datasets.add(
                dataset.id(),
                known.source().id(),
                dataset.containerId(),
                dataset.name(),
                dataset.kind(),
                dataset.nativeId(),
                definition.comment(),
                definition.owner(),
                definition.viewSql(),
                dataset.estimatedRows(),
                dataset.estimatedBytes(),
                dataset.fingerprint(),
                dataset.schemaVersion(),
                listing,
                transaction.changeNumber(),
                transaction.now(),
                transaction.now());
        columns.insert(dataset.id(), definition.columns());
        if (!dataset.placeholder()) {
            versions.add(dataset.id(), 1, transaction.now());
        }
        addParts(dataset.id(), definition);
        return dataset;
    }

    /** Makes a stored dataset say what was seen, under the name that was seen. */
    void update(KnownDataset old, SeenDataset seen) {
        DatasetDefinition definition = seen.definition();
        boolean sameObject = old.nativeId() != null && old.nativeId().equals(definition.nativeId());
        boolean newVersion = columns.update(old, definition.columns(), sameObject) || old.placeholder();
        KnownDataset dataset = remember(old.id(), seen, old.schemaVersion() + (newVersion ? 1 : 0));
        if (newVersion) {
            versions.add(dataset.id(), dataset.schemaVersion(), transaction.now());
        }
        if (old.containerId() != dataset.containerId() || !old.name().equals(dataset.name())) {
            FormerNames.add(transaction, old.containerId(), old.name(), old.id());
        }
        DSLContext sql = transaction.sql();
        sql.update(DATASET)
                .set(DATASET.CONTAINER_ID, dataset.containerId())
                .set(DATASET.NAME, dataset.name())
                .set(DATASET.KIND, dataset.kind().name())
                .set(DATASET.NATIVE_ID, dataset.nativeId())
                .set(DATASET.COMMENT, Stored.textOrNull(definition.comment()))
                .set(DATASET.OWNER, Stored.textOrNull(definition.owner()))
                .set(DATASET.VIEW_SQL, Stored.textOrNull(definition.viewSql()))
                .set(DATASET.ESTIMATED_ROWS, dataset.estimatedRows())
                .set(DATASET.ESTIMATED_BYTES, dataset.estimatedBytes())
                .set(DATASET.FINGERPRINT, dataset.fingerprint())
                .set(DATASET.SCHEMA_VERSION, dataset.schemaVersion())
                .set(DATASET.LISTING, listing)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .set(DATASET.CHANGED_AT, seen.hasDefinitionOf(old) ? DATASET.CHANGED_AT : DSL.val(transaction.now()))
                .setNull(DATASET.RETIRED_AT)
                .where(DATASET.ID.eq(old.id()))
                .execute();
        sql.deleteFrom(DATASET_KEY).where(DATASET_KEY.DATASET_ID.eq(old.id())).execute();
        sql.deleteFrom(DATASET_PROPERTY)
                .where(DATASET_PROPERTY.DATASET_ID.eq(old.id()))
                .execute();
        sql.deleteFrom(DATASET_PARTITION)
                .where(DATASET_PARTITION.DATASET_ID.eq(old.id()))
                .execute();
        addParts(old.id(), definition);
    }

    /** A table that only grew has not changed, and the index has nothing to learn. */
    void updateSize(KnownDataset old, SeenDataset seen) {
        transaction
                .sql()
                .update(DATASET)
                .set(DATASET.ESTIMATED_ROWS, seen.definition().estimatedRows())
                .set(DATASET.ESTIMATED_BYTES, seen.definition().estimatedBytes())
                .where(DATASET.ID.eq(old.id()))
                .execute();
    }

    /** Retires datasets, or brings them back. */
    void setRetired(List<KnownDataset> changed, boolean retired) {
        for (List<KnownDataset> batch : Batches.of(changed)) {
            transaction
                    .sql()
                    .update(DATASET)
                    .set(DATASET.RETIRED_AT, retired ? Long.valueOf(transaction.now()) : null)
                    .set(DATASET.LISTING, listing)
                    .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                    .where(DATASET.ID.in(batch.stream().map(KnownDataset::id).toList()))
                    .execute();
        }
        changed.forEach(dataset -> known.put(dataset.withRetired(retired)));
    }

    void finish() {
        datasets.execute(transaction);
        columns.finish();
        for (BulkInsert rows : List.of(versions, keys, properties, partitions)) {
            rows.execute(transaction);
        }
    }

    private KnownDataset remember(long id, SeenDataset seen, int schemaVersion) {
        DatasetDefinition definition = seen.definition();
        KnownContainer container = requireNonNull(
                known.container(definition.containerPath()),
                () -> "No listing named the container of " + definition.path());
        KnownDataset dataset = new KnownDataset(
                id,
                container.id(),
                Stored.text(definition.name()),
                definition.kind(),
                definition.nativeId(),
                seen.fingerprint(),
                definition.estimatedRows(),
                definition.estimatedBytes(),
                schemaVersion,
                listing,
                false);
        known.put(dataset);
        return dataset;
    }

    private void addParts(long id, DatasetDefinition definition) {
        int ordinal = 0;
        for (KeyDefinition key : definition.keys()) {
            keys.add(
                    id,
                    ++ordinal,
                    key.kind(),
                    key.name(),
                    Fqn.format(key.columns()),
                    Fqn.format(key.referencedPath()),
                    Fqn.format(key.referencedColumns()));
        }
        definition.properties().forEach((name, content) -> properties.add(id, name, content));
        definition.partitions().forEach(path -> partitions.add(id, Fqn.format(path)));
    }
}
