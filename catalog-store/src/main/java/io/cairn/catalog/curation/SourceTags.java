package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.SOURCE_TAG;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Stores the tags that a source keeps itself. A sensitive one among them acts as a person's would. */
public final class SourceTags {
    /** A tag on a container, a dataset or a column. */
    public record Entry(long assetId, String name) {}

    private record Row(long holderId, Entry entry) {}

    private SourceTags() {}

    /**
     * Replaces the tags of these containers and datasets, their columns' included, and leaves all others. Writes nothing
     * if none changes.
     */
    public static void replace(Database database, Map<Long, Set<Entry>> byHolder) {
        for (List<Long> holders : Batches.of(byHolder.keySet())) {
            Set<Row> wanted = new HashSet<>();
            holders.forEach(holder ->
                    requireNonNull(byHolder.get(holder)).forEach(entry -> wanted.add(new Row(holder, entry))));
            if (!wanted.equals(stored(database.sql(), holders))) {
                database.write(transaction -> store(transaction, holders, wanted));
            }
        }
    }

    /** As {@link #replace}, for the tags that a project gives datasets. They are held under the negated ids, apart from the source's. */
    public static void replaceImported(Transaction transaction, Map<Long, Set<Entry>> byDataset) {
        for (List<Long> datasets : Batches.of(byDataset.keySet())) {
            Set<Row> wanted = new HashSet<>();
            datasets.forEach(id -> requireNonNull(byDataset.get(id)).forEach(entry -> wanted.add(new Row(-id, entry))));
            store(transaction, datasets.stream().map(id -> -id).toList(), wanted);
        }
    }

    /** A name as it is stored: cut to the length of a label. */
    public static String label(String name) {
        String text = Stored.text(name);
        return text.substring(
                0,
                text.offsetByCodePoints(0, Math.min(text.codePointCount(0, text.length()), Curations.LONGEST_LABEL)));
    }

    private static Set<Row> stored(DSLContext sql, List<Long> holders) {
        return sql.select(SOURCE_TAG.HOLDER_ID, SOURCE_TAG.ASSET_ID, SOURCE_TAG.NAME)
                .from(SOURCE_TAG)
                .where(SOURCE_TAG.HOLDER_ID.in(holders))
                .fetchSet(row -> new Row(row.value1(), new Entry(row.value2(), row.value3())));
    }

    private static void store(Transaction transaction, List<Long> holders, Set<Row> wanted) {
        DSLContext sql = transaction.sql();
        Set<Row> before = stored(sql, holders);
        List<Row> changed = Stream.concat(before.stream(), wanted.stream())
                .filter(row -> before.contains(row) != wanted.contains(row))
                .toList();
        sql.deleteFrom(SOURCE_TAG).where(SOURCE_TAG.HOLDER_ID.in(holders)).execute();
        BulkInsert rows = BulkInsert.of(SOURCE_TAG.HOLDER_ID, SOURCE_TAG.ASSET_ID, SOURCE_TAG.NAME);
        wanted.forEach(row ->
                rows.add(row.holderId(), row.entry().assetId(), row.entry().name()));
        rows.execute(transaction);
        sql.update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.ID.in(
                        changed.stream().map(Row::holderId).distinct().toList()))
                .execute();
        TagEffects.apply(
                transaction, changed.stream().map(row -> row.entry().assetId()).toList());
    }

    /** Holds for a row of {@code source_tag} that no person has rejected. */
    static Condition standing() {
        return DSL.notExists(DSL.selectOne()
                .from(TAG_DECISION)
                .where(
                        TAG_DECISION.ASSET_ID.eq(SOURCE_TAG.ASSET_ID),
                        TAG_DECISION.NAME.eq(SOURCE_TAG.NAME),
                        TAG_DECISION.DECISION.eq(Tag.Decision.REJECTED.name())));
    }

    /** Holds for a row of {@code source_tag} that makes its column sensitive. */
    static Condition sensitive() {
        return SensitiveColumns.isSensitive(SOURCE_TAG.NAME).and(standing());
    }
}
