package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.DATASET;

import io.cairn.core.schema.DatasetKind;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Which datasets to list. Null means any. Placeholders are listed only when asked for by kind.
 *
 * @param containerId only the datasets directly in this container
 */
public record DatasetFilter(
        @Nullable Long sourceId,
        @Nullable Long containerId,
        @Nullable DatasetKind kind,
        boolean includeRetired) {
    public static DatasetFilter all() {
        return new DatasetFilter(null, null, null, false);
    }

    public static DatasetFilter ofSource(long sourceId) {
        return new DatasetFilter(sourceId, null, null, false);
    }

    Condition toCondition() {
        return DSL.and(
                sourceId == null ? DSL.noCondition() : DATASET.SOURCE_ID.eq(sourceId),
                containerId == null ? DSL.noCondition() : DATASET.CONTAINER_ID.eq(containerId),
                kind == null ? DATASET.KIND.ne(DatasetKind.PLACEHOLDER.name()) : DATASET.KIND.eq(kind.name()),
                includeRetired ? DSL.noCondition() : DATASET.RETIRED_AT.isNull());
    }
}
