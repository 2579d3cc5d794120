package io.cairn.catalog.inventory;

import io.cairn.catalog.store.Fingerprint;
import io.cairn.catalog.store.Stored;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import java.util.List;
import java.util.Objects;

/** A dataset as a crawl reported it, with a digest of everything but its name, its ids and its size. */
record SeenDataset(DatasetDefinition definition, String fingerprint) {
    static SeenDataset of(DatasetDefinition definition) {
        Fingerprint fingerprint = new Fingerprint()
                .add(definition.kind())
                .add(definition.comment())
                .add(definition.owner())
                .add(definition.viewSql());
        addColumns(fingerprint, definition.columns());
        for (KeyDefinition key : definition.keys()) {
            fingerprint
                    .add(key.kind())
                    .add(key.name())
                    .addAll(key.columns())
                    .addAll(key.referencedPath())
                    .addAll(key.referencedColumns());
        }
        definition.partitions().forEach(fingerprint::addAll);
        fingerprint
                .addAll(definition.properties().keySet())
                .addAll(definition.properties().values());
        return new SeenDataset(definition, fingerprint.toString());
    }

    private static void addColumns(Fingerprint fingerprint, List<ColumnDefinition> columns) {
        for (ColumnDefinition column : columns) {
            fingerprint
                    .add(column.name())
                    .add(column.nativeType())
                    .add(column.type())
                    .addNumber(column.nullable() ? 1 : 0);
            fingerprint.add(column.defaultValue()).add(column.comment());
            addColumns(fingerprint, column.fields());
        }
        fingerprint.addNumber(columns.size());
    }

    boolean hasDefinitionOf(KnownDataset stored) {
        return stored.exists() && fingerprint.equals(stored.fingerprint());
    }

    /** Whether the stored rows say all that this does, estimates apart. */
    boolean isStoredAs(KnownDataset stored) {
        return hasDefinitionOf(stored)
                && Stored.text(definition.name()).equals(stored.name())
                && Objects.equals(definition.nativeId(), stored.nativeId());
    }

    boolean hasSizeOf(KnownDataset stored) {
        return Objects.equals(definition.estimatedRows(), stored.estimatedRows())
                && Objects.equals(definition.estimatedBytes(), stored.estimatedBytes());
    }
}
