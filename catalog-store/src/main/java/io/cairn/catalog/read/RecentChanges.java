package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.DATASET;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.store.Database;
import io.cairn.core.schema.DatasetKind;
import java.time.Instant;
import java.util.List;

/** Finds the datasets of a source that changed or were retired since some time. */
public record RecentChanges(Database database) {
    public List<Dataset> reshapedOrRetired(long sourceId, Instant since) {
        return new Datasets(database)
                .fetch(DATASET.SOURCE_ID
                        .eq(sourceId)
                        .and(DATASET.KIND.ne(DatasetKind.PLACEHOLDER.name()))
                        .and(DATASET.RETIRED_AT
                                .ge(since.toEpochMilli())
                                .or(DATASET.CHANGED_AT.ge(since.toEpochMilli()).and(DATASET.SCHEMA_VERSION.gt(1)))));
    }
}
