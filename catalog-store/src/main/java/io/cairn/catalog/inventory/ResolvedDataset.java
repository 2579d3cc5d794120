package io.cairn.catalog.inventory;

import io.cairn.core.schema.DatasetKind;
import java.util.List;

/**
 * The catalog's entry for a name in SQL.
 *
 * @param path its exact names below the source
 * @param exists false for a placeholder or a retired dataset
 */
public record ResolvedDataset(long id, List<String> path, DatasetKind kind, boolean exists) {}
