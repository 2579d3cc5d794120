package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.SIGHTING;

import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Which of a source's assets one login has seen. Each is recorded once, so an unchanged crawl records nothing. */
final class Sightings {
    private final String login;
    private final Set<Long> seen;
    private final List<Long> unsaved = new ArrayList<>();

    Sightings(DSLContext sql, long sourceId, String login) {
        this.login = login;
        var assets = DSL.select(DATASET.ID)
                .from(DATASET)
                .where(DATASET.SOURCE_ID.eq(sourceId))
                .unionAll(DSL.select(CONTAINER.ID).from(CONTAINER).where(CONTAINER.SOURCE_ID.eq(sourceId)));
        seen = sql.select(SIGHTING.ASSET_ID)
                .from(SIGHTING)
                .where(SIGHTING.LOGIN.eq(login), SIGHTING.ASSET_ID.in(assets))
                .fetchSet(SIGHTING.ASSET_ID);
    }

    boolean includes(long assetId) {
        return seen.contains(assetId);
    }

    void add(long assetId) {
        if (seen.add(assetId)) {
            unsaved.add(assetId);
        }
    }

    void save(Transaction transaction) {
        BulkInsert rows = BulkInsert.of(SIGHTING.ASSET_ID, SIGHTING.LOGIN).ignoringDuplicates();
        unsaved.forEach(id -> rows.add(id, login));
        rows.execute(transaction);
        unsaved.clear();
    }
}
