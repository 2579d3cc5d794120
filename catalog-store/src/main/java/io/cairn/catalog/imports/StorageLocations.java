package io.cairn.catalog.imports;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_PROPERTY;

import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Where datasets keep their files, as their sources say. */
public record StorageLocations(DSLContext sql) {
    private static final Condition IS_LOCATION = DATASET_PROPERTY.NAME.eq("location");

    public Optional<String> of(long datasetId) {
        return sql.select(DATASET_PROPERTY.CONTENT)
                .from(DATASET_PROPERTY)
                .where(IS_LOCATION, DATASET_PROPERTY.DATASET_ID.eq(datasetId))
                .fetchOptional(DATASET_PROPERTY.CONTENT);
    }

    /** The id of the oldest dataset at any of these. */
    public Optional<Long> datasetAt(List<String> spellings) {
        return spellings.isEmpty()
                ? Optional.empty()
                : sql.select(DATASET.ID)
                        .from(DATASET_PROPERTY)
                        .join(DATASET)
                        .on(DATASET.ID.eq(DATASET_PROPERTY.DATASET_ID))
                        .where(IS_LOCATION, DATASET_PROPERTY.CONTENT.in(spellings), DATASET.RETIRED_AT.isNull())
                        .orderBy(DATASET.ID)
                        .limit(1)
                        .fetchOptional(DATASET.ID);
    }
}
