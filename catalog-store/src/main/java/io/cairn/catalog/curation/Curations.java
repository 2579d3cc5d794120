package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.CURATION;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.IMPORTED_CURATION;
import static io.cairn.catalog.jooq.Tables.PERSON_OWNER;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.ErrorCode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Reads and edits descriptions, tags and owners. Every edit raises the asset's version by one. An edit that names an
 * expected version is refused with {@link ErrorCode#CONFLICT} if someone else edited the asset since.
 */
public final class Curations {
    public static final int LONGEST_DESCRIPTION = 1_000_000;
    public static final int LONGEST_LABEL = 200;

    private final Database database;

    private final String actor;

    /** @param actor whom the audit trail names for edits */
    public Curations(Database database, String actor) {
        this.database = database;
        this.actor = actor;
    }

    public Curation of(long assetId) {
        return requireNonNull(of(List.of(assetId)).get(assetId));
    }

    /** Has an entry for every id. */
    public Map<Long, Curation> of(Collection<Long> assetIds) {
        Map<Long, Curation> curations = new HashMap<>();
        for (List<Long> batch : Batches.of(assetIds)) {
            curations.putAll(fetch(assetId -> assetId.in(batch)));
        }
        assetIds.forEach(id -> curations.putIfAbsent(id, Curation.NONE));
        return curations;
    }

    /** Of a few hundred datasets at most and of their columns, with entries only where there is something. */
    public Map<Long, Curation> withinDatasets(List<Long> datasetIds) {
        Map<Long, Curation> curations = new HashMap<>(fetch(assetId -> assetId.in(datasetIds)));
        curations.putAll(fetch(assetId -> assetId.in(
                DSL.select(DATASET_COLUMN.ID).from(DATASET_COLUMN).where(DATASET_COLUMN.DATASET_ID.in(datasetIds)))));
        return curations;
    }

    private Map<Long, Curation> fetch(Function<Field<Long>, Condition> wanted) {
        // The version is read first, so that it is never newer than the values it is handed out with.
        var edited = database.sql()
                .select(CURATION.ASSET_ID, CURATION.DESCRIPTION, CURATION.VERSION)
                .from(CURATION)
                .where(wanted.apply(CURATION.ASSET_ID))
                .fetch();
        Map<Long, List<Tag>> tags = TagReader.read(database.sql(), wanted);
        Map<Long, List<String>> owners = edited.isEmpty()
                ? Map.of()
                : database.sql()
                        .selectFrom(PERSON_OWNER)
                        .where(wanted.apply(PERSON_OWNER.ASSET_ID))
                        .orderBy(PERSON_OWNER.NAME)
                        .fetchGroups(PERSON_OWNER.ASSET_ID, PERSON_OWNER.NAME);
        Map<Long, Curation> curations = new HashMap<>();
        tags.forEach((id, inferred) ->
                curations.put(id, new Curation(null, inferred, List.of(), 0, Curation.Imported.NOTHING)));
        for (var row : edited) {
            long id = row.value1();
            curations.put(
                    id,
                    new Curation(
                            row.value2(),
                            tags.getOrDefault(id, List.of()),
                            owners.getOrDefault(id, List.of()),
                            row.value3(),
                            Curation.Imported.NOTHING));
        }
        database.sql()
                .select(IMPORTED_CURATION.ASSET_ID, IMPORTED_CURATION.DESCRIPTION, IMPORTED_CURATION.OWNERS)
                .from(IMPORTED_CURATION)
                .where(wanted.apply(IMPORTED_CURATION.ASSET_ID))
                .forEach(row -> curations.put(
                        row.value1(),
                        curations
                                .getOrDefault(row.value1(), Curation.NONE)
                                .with(new Curation.Imported(row.value2(), Stored.names(row.value3())))));
        return curations;
    }

    /** Null removes the person's description, so that the source's shows again. */
    public void setDescription(Asset asset, @Nullable String description, @Nullable Long expectedVersion) {
        if (description != null) {
            WrittenText.checkProse("description", description);
        }
        edit(
                asset,
                expectedVersion,
                "describe",
                Objects.requireNonNullElse(description, ""),
                transaction -> writeDescription(transaction, asset, description));
    }

    /** A sensitive tag is propagated, and stored values are purged, in the same transaction. */
    public void addTags(Asset asset, Collection<String> tags, @Nullable Long expectedVersion) {
        Set<String> names = WrittenText.labels("tag", tags);
        edit(
                asset,
                expectedVersion,
                "tag",
                String.join(", ", names),
                transaction -> new TagEdit(transaction, asset).add(names));
    }

    /** Removing an inferred tag rejects it. */
    public void removeTags(Asset asset, Collection<String> tags, @Nullable Long expectedVersion) {
        Set<String> names = WrittenText.labels("tag", tags);
        edit(
                asset,
                expectedVersion,
                "untag",
                String.join(", ", names),
                transaction -> new TagEdit(transaction, asset).remove(names));
    }

    /** Makes an inferred tag, even a rejected one, the person's own, so that no crawl withdraws it. */
    public void confirmTag(Asset asset, String tag, @Nullable Long expectedVersion) {
        edit(
                asset,
                expectedVersion,
                "confirm",
                tag,
                transaction ->
                        new TagEdit(transaction, asset).requiringInferred(tag).add(Set.of(tag)));
    }

    /** Keeps an inferred tag off the asset until a person confirms or adds it. */
    public void rejectTag(Asset asset, String tag, @Nullable Long expectedVersion) {
        edit(
                asset,
                expectedVersion,
                "reject",
                tag,
                transaction ->
                        new TagEdit(transaction, asset).requiringInferred(tag).remove(Set.of(tag)));
    }

    /** None removes the owners that people named, so that the source's shows again. */
    public void setOwners(Asset asset, Collection<String> owners, @Nullable Long expectedVersion) {
        Set<String> names = WrittenText.labels("owner", owners);
        edit(
                asset,
                expectedVersion,
                "set owners",
                String.join(", ", names),
                transaction -> writeOwners(transaction, asset, names));
    }

    /** Stores all the revisions or none. Their texts must have passed {@link WrittenText}. */
    public void revise(List<Revision> revisions) {
        database.write(transaction -> {
            Set<String> tags = new HashSet<>();
            Set<Long> taggedColumns = new HashSet<>();
            for (Revision revision : revisions) {
                Asset asset = revision.asset();
                raiseVersion(transaction, asset, revision.before().version());
                writeDescription(transaction, asset, revision.description());
                writeOwners(transaction, asset, revision.owners());
                AuditTrail.record(transaction, actor, "import", asset.fqn().toString(), "");
                if (!revision.tags().equals(revision.before().personTags())) {
                    TagEdit edit = new TagEdit(transaction, asset);
                    edit.insert(revision.addedTags());
                    edit.delete(revision.removedTags());
                    tags.addAll(revision.addedTags());
                    tags.addAll(revision.removedTags());
                    if (asset instanceof Column) {
                        taggedColumns.add(asset.id());
                    }
                }
            }
            TagEdit.followThrough(transaction, taggedColumns, tags);
        });
    }

    private static void writeDescription(Transaction transaction, Asset asset, @Nullable String description) {
        transaction
                .sql()
                .update(CURATION)
                .set(CURATION.DESCRIPTION, description)
                .where(CURATION.ASSET_ID.eq(asset.id()))
                .execute();
    }

    private static void writeOwners(Transaction transaction, Asset asset, Set<String> names) {
        transaction
                .sql()
                .deleteFrom(PERSON_OWNER)
                .where(PERSON_OWNER.ASSET_ID.eq(asset.id()))
                .execute();
        BulkInsert rows = BulkInsert.of(PERSON_OWNER.ASSET_ID, PERSON_OWNER.NAME);
        names.forEach(name -> rows.add(asset.id(), name));
        rows.execute(transaction);
    }

    private void edit(
            Asset asset, @Nullable Long expectedVersion, String action, String detail, Consumer<Transaction> change) {
        database.write(transaction -> {
            raiseVersion(transaction, asset, expectedVersion);
            change.accept(transaction);
            AuditTrail.record(transaction, actor, action, asset.fqn().toString(), detail);
        });
    }

    /** Also has the asset indexed again. */
    private static void raiseVersion(Transaction transaction, Asset asset, @Nullable Long expectedVersion) {
        DSLContext sql = transaction.sql();
        long version = sql.select(CURATION.VERSION)
                .from(CURATION)
                .where(CURATION.ASSET_ID.eq(asset.id()))
                .fetchOptional(CURATION.VERSION)
                .orElse(0L);
        WrittenText.checkVersion(asset.fqn().toString(), version, expectedVersion);
        sql.insertInto(CURATION, CURATION.ASSET_ID, CURATION.VERSION, CURATION.EDITED_AT)
                .values(asset.id(), version + 1, transaction.now())
                .onConflict(CURATION.ASSET_ID)
                .doUpdate()
                .set(CURATION.VERSION, version + 1)
                .set(CURATION.EDITED_AT, transaction.now())
                .execute();

        long datasetId = asset instanceof Column column ? column.datasetId() : asset.id();
        sql.update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.ID.eq(datasetId))
                .execute();
    }
}
