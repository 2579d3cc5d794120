package io.cairn.catalog.imports;

import org.jspecify.annotations.Nullable;

/**
 * A test that another tool runs on a dataset.
 *
 * @param outcome that tool's word for its last result, if known
 */
public record DataTest(
        long datasetId,
        String name,
        @Nullable String column,
        @Nullable String outcome) {}
