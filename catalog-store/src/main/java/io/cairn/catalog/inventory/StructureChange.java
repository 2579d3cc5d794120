package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.SOURCE;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Transaction;

/** Notes that what a name in a source's SQL refers to may have changed, so that lineage is worked out again. */
final class StructureChange {
    private StructureChange() {}

    static void record(Transaction transaction, Source source) {
        transaction
                .sql()
                .update(SOURCE)
                .set(SOURCE.STRUCTURE_CHANGE, transaction.changeNumber())
                .where(SOURCE.ID.eq(source.id()))
                .execute();
    }
}
