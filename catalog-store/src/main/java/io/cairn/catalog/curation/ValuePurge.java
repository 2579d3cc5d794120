package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.COLUMN_PROFILE;
import static io.cairn.catalog.jooq.Tables.LOAD_RECEIPT;
import static io.cairn.catalog.jooq.Tables.PROFILE_FIGURES;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.ErasableLines;
import io.cairn.catalog.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Takes back values that were stored. */
public final class ValuePurge {
    private ValuePurge() {}

    /** Reduces every profile of the columns, past ones too, to its counts, and forgets their values as loads' cursors. */
    public static void apply(Transaction transaction, Set<Long> columnIds, ColumnProfile.Withheld reason) {
        DSLContext sql = transaction.sql();
        Set<Long> profileIds = new HashSet<>();
        for (List<Long> batch : Batches.of(columnIds)) {
            if (reason == ColumnProfile.Withheld.SENSITIVE
                    && sql.update(LOAD_RECEIPT)
                                    .setNull(LOAD_RECEIPT.CURSOR_COLUMN_ID)
                                    .setNull(LOAD_RECEIPT.CURSOR_FROM)
                                    .setNull(LOAD_RECEIPT.CURSOR_TO)
                                    .where(LOAD_RECEIPT.CURSOR_COLUMN_ID.in(batch))
                                    .execute()
                            > 0) {
                transaction.eraseDeleted();
            }
            Condition kept = COLUMN_PROFILE.COLUMN_ID.in(batch).and(COLUMN_PROFILE.WITHHELD.isNull());
            profileIds.addAll(sql.selectDistinct(COLUMN_PROFILE.PROFILE_ID)
                    .from(COLUMN_PROFILE)
                    .where(kept)
                    .fetch(COLUMN_PROFILE.PROFILE_ID));
            sql.update(COLUMN_PROFILE)
                    .set(COLUMN_PROFILE.WITHHELD, reason.name())
                    .where(kept)
                    .execute();
        }
        for (long profileId : profileIds) {
            Condition row = PROFILE_FIGURES.PROFILE_ID.eq(profileId);
            String figures = sql.selectFrom(PROFILE_FIGURES).where(row).fetchSingle(PROFILE_FIGURES.FIGURES);
            Map<Long, String> others = ErasableLines.split(figures, id -> !columnIds.contains(id));
            sql.update(PROFILE_FIGURES)
                    .set(PROFILE_FIGURES.FIGURES, ErasableLines.join(others))
                    .where(row)
                    .execute();
            transaction.eraseDeleted();
        }
    }
}
