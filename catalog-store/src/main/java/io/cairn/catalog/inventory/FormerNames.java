package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.FORMER_NAME;

import io.cairn.catalog.store.Transaction;

/** Keeps old names resolving after a rename. */
final class FormerNames {
    private FormerNames() {}

    static void add(Transaction transaction, long parentId, String name, long assetId) {
        transaction
                .sql()
                .insertInto(
                        FORMER_NAME,
                        FORMER_NAME.PARENT_ID,
                        FORMER_NAME.NAME,
                        FORMER_NAME.ASSET_ID,
                        FORMER_NAME.CHANGE_NUMBER)
                .values(parentId, name, assetId, transaction.changeNumber())
                .execute();
    }
}
