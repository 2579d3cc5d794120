package io.cairn.catalog.inventory;

import io.cairn.core.schema.DatasetKind;
import org.jspecify.annotations.Nullable;

/** What a writer needs to know of a stored dataset to tell whether it changed. */
record KnownDataset(
        long id,
        long containerId,
        String name,
        DatasetKind kind,
        @Nullable String nativeId,
        String fingerprint,
        @Nullable Long estimatedRows,
        @Nullable Long estimatedBytes,
        int schemaVersion,
        long listing,
        boolean retired) {

    boolean placeholder() {
        return kind == DatasetKind.PLACEHOLDER;
    }

    boolean exists() {
        return !placeholder() && !retired;
    }

    KnownDataset withRetired(boolean value) {
        return new KnownDataset(
                id,
                containerId,
                name,
                kind,
                nativeId,
                fingerprint,
                estimatedRows,
                estimatedBytes,
                schemaVersion,
                listing,
                value);
    }
}
