package io.cairn.catalog.model;

import io.cairn.core.Fqn;
import io.cairn.core.schema.LogicalType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a field nested in one.
 *
 * @param path the names below the dataset; more than one for a nested field
 * @param position its place among the columns or fields beside it, from 1
 */
public record Column(
        long id,
        long datasetId,
        Fqn fqn,
        List<String> path,
        int position,
        String nativeType,
        LogicalType type,
        boolean nullable,
        @Nullable String defaultValue,
        @Nullable String comment,
        @Nullable Instant retiredAt)
        implements Asset {

    public boolean isNested() {
        return path.size() > 1;
    }

    public boolean isFieldOf(Column parent) {
        return datasetId == parent.datasetId && path.subList(0, path.size() - 1).equals(parent.path);
    }

    @Override
    public @Nullable String owner() {
        return null;
    }
}
