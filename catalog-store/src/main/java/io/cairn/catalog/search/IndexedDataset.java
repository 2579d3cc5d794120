package io.cairn.catalog.search;

import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset with all its columns, as search sees it.
 *
 * @param fqn its first part is the source
 * @param popularity the recent query count, which orders hits that match equally well
 */
public record IndexedDataset(
        long id,
        Fqn fqn,
        DatasetKind kind,
        @Nullable String description,
        List<String> tags,
        List<String> owners,
        long popularity,
        List<IndexedColumn> columns) {}
