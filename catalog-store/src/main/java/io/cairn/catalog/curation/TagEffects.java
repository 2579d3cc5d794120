package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Transaction;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jooq.DSLContext;

/** What must commit together with a change to columns' tags. */
public final class TagEffects {
    private TagEffects() {}

    /** Has the columns' datasets indexed again, and purges the values of whatever is now sensitive in them. */
    public static void apply(Transaction transaction, Collection<Long> columnIds) {
        DSLContext sql = transaction.sql();
        Set<Long> datasetIds = new HashSet<>(Batches.fetch(
                columnIds,
                batch -> sql.selectDistinct(DATASET_COLUMN.DATASET_ID)
                        .from(DATASET_COLUMN)
                        .where(DATASET_COLUMN.ID.in(batch))
                        .fetch(DATASET_COLUMN.DATASET_ID)));
        for (List<Long> batch : Batches.of(datasetIds)) {
            sql.update(DATASET)
                    .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                    .where(DATASET.ID.in(batch))
                    .execute();
        }
        ValuePurge.apply(transaction, SensitiveColumns.within(sql, datasetIds), ColumnProfile.Withheld.SENSITIVE);
    }
}
