package io.cairn.catalog.imports;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.IMPORTED_CURATION;
import static io.cairn.catalog.jooq.Tables.IMPORTED_TEST;

import io.cairn.catalog.curation.SourceTags;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.Fqn;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** What projects of other tools say of assets. A project, known by a {@link Fingerprint}, replaces only its own. */
public record ProjectFacts(Database database) {
    /** What a project says of a dataset or of one of its columns. */
    public record Entry(
            long datasetId, long assetId, @Nullable String description, List<String> owners, List<String> tags) {}

    /** Where two projects describe one asset, the later import stands. */
    public static void replace(
            Transaction transaction, String project, Collection<Entry> entries, List<DataTest> tests) {
        DSLContext sql = transaction.sql();
        Map<Long, Set<SourceTags.Entry>> tags = new HashMap<>();
        sql.selectDistinct(IMPORTED_CURATION.DATASET_ID)
                .from(IMPORTED_CURATION)
                .where(IMPORTED_CURATION.PROJECT.eq(project))
                .forEach(row -> tags.put(row.value1(), new HashSet<>()));
        sql.deleteFrom(IMPORTED_CURATION)
                .where(IMPORTED_CURATION.PROJECT.eq(project))
                .execute();
        for (List<Long> batch : Batches.of(entries.stream().map(Entry::assetId).toList())) {
            sql.deleteFrom(IMPORTED_CURATION)
                    .where(IMPORTED_CURATION.ASSET_ID.in(batch))
                    .execute();
        }
        BulkInsert rows = BulkInsert.of(
                IMPORTED_CURATION.ASSET_ID,
                IMPORTED_CURATION.PROJECT,
                IMPORTED_CURATION.DATASET_ID,
                IMPORTED_CURATION.DESCRIPTION,
                IMPORTED_CURATION.OWNERS);
        for (Entry entry : entries) {
            rows.add(
                    entry.assetId(),
                    project,
                    entry.datasetId(),
                    Stored.textOrNull(entry.description()),
                    Stored.text(Fqn.format(entry.owners())));
            Set<SourceTags.Entry> ofDataset = tags.computeIfAbsent(entry.datasetId(), id -> new HashSet<>());
            entry.tags().forEach(tag -> ofDataset.add(new SourceTags.Entry(entry.assetId(), SourceTags.label(tag))));
        }
        rows.execute(transaction);
        SourceTags.replaceImported(transaction, tags);
        for (List<Long> batch : Batches.of(tags.keySet())) {
            sql.update(DATASET)
                    .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                    .where(DATASET.ID.in(batch))
                    .execute();
        }
        replaceTests(transaction, project, tests);
    }

    private static void replaceTests(Transaction transaction, String project, List<DataTest> tests) {
        transaction
                .sql()
                .deleteFrom(IMPORTED_TEST)
                .where(IMPORTED_TEST.PROJECT.eq(project))
                .execute();
        BulkInsert rows = BulkInsert.of(
                IMPORTED_TEST.PROJECT,
                IMPORTED_TEST.DATASET_ID,
                IMPORTED_TEST.NAME,
                IMPORTED_TEST.COLUMN_NAME,
                IMPORTED_TEST.OUTCOME);
        tests.forEach(test -> rows.add(
                project, test.datasetId(), Stored.text(test.name()), Stored.textOrNull(test.column()), test.outcome()));
        rows.execute(transaction);
    }

    /** By dataset, in the order of their names. */
    public Map<Long, List<DataTest>> testsOf(Collection<Long> datasetIds) {
        return Batches.fetchGroups(
                datasetIds,
                batch -> database.sql()
                        .select(
                                IMPORTED_TEST.DATASET_ID,
                                IMPORTED_TEST.NAME,
                                IMPORTED_TEST.COLUMN_NAME,
                                IMPORTED_TEST.OUTCOME)
                        .from(IMPORTED_TEST)
                        .where(IMPORTED_TEST.DATASET_ID.in(batch))
                        .orderBy(IMPORTED_TEST.NAME, IMPORTED_TEST.COLUMN_NAME)
                        .fetchGroups(
                                IMPORTED_TEST.DATASET_ID,
                                row -> new DataTest(row.value1(), row.value2(), row.value3(), row.value4())));
    }
}
