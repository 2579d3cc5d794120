package io.cairn.catalog.sources;

import static io.cairn.catalog.jooq.Tables.CURATION;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.PERSON_OWNER;
import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;

import io.cairn.catalog.curation.TagEffects;
import io.cairn.catalog.store.Transaction;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.TableField;

/** Gives one asset what people wrote about another. Nothing of either is lost: two descriptions are joined. */
final class CurationTransfer {
    private static final List<TableField<Record, Long>> LABELS =
            List.of(PERSON_TAG.ASSET_ID, PERSON_OWNER.ASSET_ID, TAG_DECISION.ASSET_ID);

    private final Transaction transaction;
    private final Set<Long> curated;

    CurationTransfer(Transaction transaction) {
        this.transaction = transaction;
        this.curated =
                transaction.sql().select(CURATION.ASSET_ID).from(CURATION).fetchSet(CURATION.ASSET_ID);
    }

    void copy(long from, long into) {
        if (!curated.contains(from)) {
            return;
        }
        DSLContext sql = transaction.sql();
        List<String> descriptions = Stream.of(into, from)
                .flatMap(id -> sql
                        .select(CURATION.DESCRIPTION)
                        .from(CURATION)
                        .where(CURATION.ASSET_ID.eq(id))
                        .fetchOptional(CURATION.DESCRIPTION)
                        .stream())
                .distinct()
                .toList();
        String description = descriptions.isEmpty() ? null : String.join("\n\n", descriptions);
        sql.insertInto(CURATION, CURATION.ASSET_ID, CURATION.DESCRIPTION, CURATION.VERSION, CURATION.EDITED_AT)
                .values(into, description, 1L, transaction.now())
                .onConflict(CURATION.ASSET_ID)
                .doUpdate()
                .set(CURATION.DESCRIPTION, description)
                .set(CURATION.VERSION, CURATION.VERSION.plus(1))
                .execute();
        for (TableField<Record, Long> asset : LABELS) {
            for (Record row :
                    sql.selectFrom(asset.getTable()).where(asset.eq(from)).fetch()) {
                row.set(asset, into);
                sql.insertInto(asset.getTable())
                        .set(row.intoMap())
                        .onConflictDoNothing()
                        .execute();
            }
        }
        if (sql.fetchExists(DATASET_COLUMN, DATASET_COLUMN.ID.eq(into))) {
            TagEffects.apply(transaction, List.of(into));
        }
    }
}
