package io.cairn.catalog.model;

import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or the like.
 *
 * @param schemaVersion counts from 1; 0 for a placeholder
 * @param changedAt when a crawl last found its definition changed
 */
public record Dataset(
        long id,
        long sourceId,
        long containerId,
        Fqn fqn,
        DatasetKind kind,
        @Nullable String comment,
        @Nullable String owner,
        @Nullable String viewSql,
        @Nullable Long estimatedRows,
        @Nullable Long estimatedBytes,
        int schemaVersion,
        Instant firstSeen,
        Instant changedAt,
        @Nullable Instant retiredAt)
        implements Asset {

    /** The names below the source. */
    public List<String> pathInSource() {
        return fqn.parts().subList(1, fqn.parts().size());
    }
}
