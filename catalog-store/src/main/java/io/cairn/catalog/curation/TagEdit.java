package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static io.cairn.catalog.jooq.Tables.PROPAGATED_TAG;
import static io.cairn.catalog.jooq.Tables.SOURCE_TAG;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;
import static io.cairn.catalog.jooq.Tables.VERDICT;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jooq.impl.DSL;

/** A person's change to an asset's tags. Adding an inferred tag confirms it, and removing one rejects it. */
record TagEdit(Transaction transaction, Asset asset) {
    void add(Set<String> names) {
        insert(names);
        followThrough(names);
    }

    void remove(Set<String> names) {
        delete(names);
        followThrough(names);
    }

    /** As {@link #add}, leaving it to the caller to follow through. */
    void insert(Set<String> names) {
        decide(names, Tag.Decision.CONFIRMED);
        BulkInsert rows = BulkInsert.of(PERSON_TAG.ASSET_ID, PERSON_TAG.NAME).ignoringDuplicates();
        names.forEach(name -> rows.add(asset.id(), name));
        rows.execute(transaction);
    }

    /** As {@link #remove}, leaving it to the caller to follow through. */
    void delete(Set<String> names) {
        decide(names, Tag.Decision.REJECTED);
        transaction
                .sql()
                .deleteFrom(PERSON_TAG)
                .where(PERSON_TAG.ASSET_ID.eq(asset.id()), PERSON_TAG.NAME.in(names))
                .execute();
    }

    /** Refuses a name that Cairn never inferred here, which is likelier a slip than a decision. */
    TagEdit requiringInferred(String name) {
        Set<String> inferred = inferred();
        if (!inferred.contains(name)) {
            throw new CairnException(
                    ErrorCode.NOT_FOUND,
                    asset.fqn() + " has no inferred tag '" + name + "'. "
                            + (inferred.isEmpty()
                                    ? "Add or remove the tag instead."
                                    : "Name one of: " + String.join(", ", inferred) + "."));
        }
        return this;
    }

    private void decide(Set<String> names, Tag.Decision decision) {
        for (String name : inferred()) {
            if (names.contains(name)) {
                transaction
                        .sql()
                        .insertInto(TAG_DECISION, TAG_DECISION.ASSET_ID, TAG_DECISION.NAME, TAG_DECISION.DECISION)
                        .values(asset.id(), name, decision.name())
                        .onConflict(TAG_DECISION.ASSET_ID, TAG_DECISION.NAME)
                        .doUpdate()
                        .set(TAG_DECISION.DECISION, decision.name())
                        .execute();
            }
        }
    }

    /** The tags that are inferred on the asset or come from its source, or were when a person decided on them. */
    private Set<String> inferred() {
        return new TreeSet<>(transaction
                .sql()
                .select(VERDICT.NAME)
                .from(VERDICT)
                .where(VERDICT.COLUMN_ID.eq(asset.id()))
                .union(DSL.select(PROPAGATED_TAG.NAME)
                        .from(PROPAGATED_TAG)
                        .where(PROPAGATED_TAG.COLUMN_ID.eq(asset.id())))
                .union(DSL.select(SOURCE_TAG.NAME).from(SOURCE_TAG).where(SOURCE_TAG.ASSET_ID.eq(asset.id())))
                .union(DSL.select(TAG_DECISION.NAME).from(TAG_DECISION).where(TAG_DECISION.ASSET_ID.eq(asset.id())))
                .fetch(VERDICT.NAME));
    }

    private void followThrough(Set<String> names) {
        if (asset instanceof Column column) {
            followThrough(transaction, Set.of(column.id()), names);
        }
    }

    /** Propagates the tags that changed on some columns, and purges the values that are now sensitive. */
    static void followThrough(Transaction transaction, Set<Long> columnIds, Set<String> names) {
        for (List<String> batch : Batches.of(names)) {
            Propagation.redo(transaction, name -> name.in(batch));
        }
        TagEffects.apply(transaction, columnIds);
    }
}
