package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.CURATION;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.PERSON_OWNER;
import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.TableField;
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

    public Curations(Database database) {
        this.database = database;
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
        if (edited.isEmpty()) {
            return Map.of();
        }
        Map<Long, List<String>> tags = labels(PERSON_TAG.ASSET_ID, PERSON_TAG.NAME, wanted);
        Map<Long, List<String>> owners = labels(PERSON_OWNER.ASSET_ID, PERSON_OWNER.NAME, wanted);
        return edited.intoMap(
                CURATION.ASSET_ID,
                row -> new Curation(
                        row.value2(),
                        tags.getOrDefault(row.value1(), List.of()).stream()
                                .map(name -> new Tag(name, Tag.Origin.PERSON))
                                .toList(),
                        owners.getOrDefault(row.value1(), List.of()),
                        row.value3()));
    }

    private Map<Long, List<String>> labels(
            TableField<?, Long> assetId, Field<String> name, Function<Field<Long>, Condition> wanted) {
        return database.sql()
                .select(assetId, name)
                .from(assetId.getTable())
                .where(wanted.apply(assetId))
                .orderBy(name)
                .fetchGroups(assetId, name);
    }

    /** Null removes the person's description, so that the source's shows again. */
    public void setDescription(Asset asset, @Nullable String description, @Nullable Long expectedVersion) {
        if (description != null) {
            check("description", description, LONGEST_DESCRIPTION);
        }
        edit(
                asset,
                expectedVersion,
                transaction -> transaction
                        .sql()
                        .update(CURATION)
                        .set(CURATION.DESCRIPTION, description)
                        .where(CURATION.ASSET_ID.eq(asset.id()))
                        .execute());
    }

    public void addTags(Asset asset, Collection<String> tags, @Nullable Long expectedVersion) {
        Set<String> names = cleanLabels("tag", tags);
        edit(asset, expectedVersion, transaction -> {
            deleteTags(transaction, asset, names);
            BulkInsert rows = BulkInsert.of(PERSON_TAG.ASSET_ID, PERSON_TAG.NAME);
            names.forEach(name -> rows.add(asset.id(), name));
            rows.execute(transaction);
        });
    }

    public void removeTags(Asset asset, Collection<String> tags, @Nullable Long expectedVersion) {
        Set<String> names = cleanLabels("tag", tags);
        edit(asset, expectedVersion, transaction -> deleteTags(transaction, asset, names));
    }

    private static void deleteTags(Transaction transaction, Asset asset, Set<String> names) {
        transaction
                .sql()
                .deleteFrom(PERSON_TAG)
                .where(PERSON_TAG.ASSET_ID.eq(asset.id()), PERSON_TAG.NAME.in(names))
                .execute();
    }

    /** None removes the owners that people named, so that the source's shows again. */
    public void setOwners(Asset asset, Collection<String> owners, @Nullable Long expectedVersion) {
        Set<String> names = cleanLabels("owner", owners);
        edit(asset, expectedVersion, transaction -> {
            transaction
                    .sql()
                    .deleteFrom(PERSON_OWNER)
                    .where(PERSON_OWNER.ASSET_ID.eq(asset.id()))
                    .execute();
            BulkInsert rows = BulkInsert.of(PERSON_OWNER.ASSET_ID, PERSON_OWNER.NAME);
            names.forEach(name -> rows.add(asset.id(), name));
            rows.execute(transaction);
        });
    }

    private void edit(Asset asset, @Nullable Long expectedVersion, Consumer<Transaction> change) {
        database.write(transaction -> {
            DSLContext sql = transaction.sql();
            long version = sql.select(CURATION.VERSION)
                    .from(CURATION)
                    .where(CURATION.ASSET_ID.eq(asset.id()))
                    .fetchOptional(CURATION.VERSION)
                    .orElse(0L);
            if (expectedVersion != null && expectedVersion != version) {
                throw new CairnException(
                        ErrorCode.CONFLICT,
                        asset.fqn() + " is at version " + version + ", not " + expectedVersion
                                + ". Read it again, then repeat the edit.");
            }
            sql.insertInto(CURATION, CURATION.ASSET_ID, CURATION.VERSION, CURATION.EDITED_AT)
                    .values(asset.id(), version + 1, transaction.now())
                    .onConflict(CURATION.ASSET_ID)
                    .doUpdate()
                    .set(CURATION.VERSION, version + 1)
                    .set(CURATION.EDITED_AT, transaction.now())
                    .execute();
            change.accept(transaction);
            long datasetId = asset instanceof Column column ? column.datasetId() : asset.id();
            sql.update(DATASET)
                    .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                    .where(DATASET.ID.eq(datasetId))
                    .execute();
        });
    }

    private static Set<String> cleanLabels(String what, Collection<String> labels) {
        Set<String> names = new LinkedHashSet<>();
        for (String label : labels) {
            if (label.isBlank()) {
                throw new CairnException(ErrorCode.INVALID_ARGUMENT, "The " + what + " is blank. Give it a name.");
            }
            check(what, label.strip(), LONGEST_LABEL);
            names.add(label.strip());
        }
        return names;
    }

    private static void check(String what, String text, int longest) {
        if (text.length() > longest) {
            throw new CairnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The " + what + " has " + text.length() + " characters, and the limit is " + longest + ".");
        }
        if (text.indexOf('\0') >= 0) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "The " + what + " has a NUL character, which cannot be stored.");
        }
    }
}
