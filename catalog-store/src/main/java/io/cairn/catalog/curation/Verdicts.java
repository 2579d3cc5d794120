package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static io.cairn.catalog.jooq.Tables.PROFILE_STATE;
import static io.cairn.catalog.jooq.Tables.SENSITIVE_KIND;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;
import static io.cairn.catalog.jooq.Tables.VERDICT;

import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** Stores what the classifier finds. Follow a series of changes with {@link Propagation#redo(Database)}. */
public final class Verdicts {
    /** A tag that the classifier found for a column. The evidence must hold no value. */
    public record Finding(long columnId, String tag, double confidence, String evidence) {}

    private record Row(Finding finding, boolean sampled) {}

    private final Database database;

    public Verdicts(Database database) {
        this.database = database;
    }

    /** Makes people's tags of these names sensitive, for good. */
    public void declareKinds(Set<String> tags) {
        Set<String> unknown = new HashSet<>(tags);
        unknown.removeAll(database.sql().selectFrom(SENSITIVE_KIND).fetchSet(SENSITIVE_KIND.NAME));
        if (unknown.isEmpty()) {
            return;
        }
        database.write(transaction -> {
            BulkInsert rows = BulkInsert.of(SENSITIVE_KIND.NAME).ignoringDuplicates();
            unknown.forEach(rows::add);
            rows.execute(transaction);
            TagEffects.apply(
                    transaction,
                    transaction
                            .sql()
                            .selectFrom(PERSON_TAG)
                            .where(DSL.lower(PERSON_TAG.NAME).in(unknown))
                            .fetch(PERSON_TAG.ASSET_ID));
        });
    }

    /**
     * Replaces a dataset's verdicts, and purges the values of the columns that become sensitive. Writes nothing if they
     * are as stored.
     *
     * @param sampled the columns whose values were read; any other keeps what its values showed before
     */
    public void replace(long datasetId, List<Finding> findings, Set<Long> sampled) {
        Map<ColumnTag, Row> before = stored(database.sql(), datasetId);
        if (!merge(before, findings, sampled).equals(before)) {
            database.write(transaction -> {
                Map<ColumnTag, Row> current = stored(transaction.sql(), datasetId);
                store(transaction, datasetId, current, merge(current, findings, sampled));
            });
        }
    }

    /** Adds what some sampled values showed, and leaves the dataset's other verdicts as they are. */
    public void add(long datasetId, List<Finding> findings) {
        database.write(transaction -> {
            Map<ColumnTag, Row> before = stored(transaction.sql(), datasetId);
            Map<ColumnTag, Row> after = new HashMap<>(before);
            findings.forEach(finding -> after.putIfAbsent(keyOf(finding), new Row(finding, true)));
            store(transaction, datasetId, before, after);
        });
    }

    private static Map<ColumnTag, Row> merge(Map<ColumnTag, Row> stored, List<Finding> findings, Set<Long> sampled) {
        Map<ColumnTag, Row> merged = new HashMap<>(stored);
        merged.values()
                .removeIf(
                        row -> !row.sampled() || sampled.contains(row.finding().columnId()));
        for (Finding finding : findings) {
            merged.putIfAbsent(keyOf(finding), new Row(finding, sampled.contains(finding.columnId())));
        }
        return merged;
    }

    private static void store(
            Transaction transaction, long datasetId, Map<ColumnTag, Row> before, Map<ColumnTag, Row> after) {
        DSLContext sql = transaction.sql();
        Set<ColumnTag> fallen = new HashSet<>(TagRoots.rejected(sql, TAG_DECISION.ASSET_ID.in(columnsOf(datasetId))));
        Condition ours = VERDICT.COLUMN_ID.in(columnsOf(datasetId));
        sql.select(VERDICT.COLUMN_ID, VERDICT.NAME)
                .from(VERDICT)
                .where(ours, VERDICT.STANDING.isFalse())
                .forEach(row -> fallen.add(new ColumnTag(row.value1(), row.value2())));
        sql.deleteFrom(VERDICT).where(ours).execute();
        BulkInsert rows = BulkInsert.of(
                VERDICT.COLUMN_ID,
                VERDICT.NAME,
                VERDICT.CONFIDENCE,
                VERDICT.EVIDENCE,
                VERDICT.SAMPLED,
                VERDICT.STANDING);
        after.forEach((key, row) -> rows.add(
                key.columnId(),
                key.name(),
                row.finding().confidence(),
                row.finding().evidence(),
                row.sampled(),
                !fallen.contains(key)));
        rows.execute(transaction);
        // The marker vouched for the verdicts that were there.
        sql.update(PROFILE_STATE)
                .setNull(PROFILE_STATE.MARKER)
                .where(PROFILE_STATE.DATASET_ID.eq(datasetId))
                .execute();
        TagEffects.apply(
                transaction,
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .filter(key -> before.containsKey(key) != after.containsKey(key))
                        .map(ColumnTag::columnId)
                        .toList());
    }

    private static Map<ColumnTag, Row> stored(DSLContext sql, long datasetId) {
        return sql.select(VERDICT.COLUMN_ID, VERDICT.NAME, VERDICT.CONFIDENCE, VERDICT.EVIDENCE, VERDICT.SAMPLED)
                .from(VERDICT)
                .where(VERDICT.COLUMN_ID.in(columnsOf(datasetId)))
                .fetchMap(
                        row -> new ColumnTag(row.value1(), row.value2()),
                        row -> new Row(
                                new Finding(row.value1(), row.value2(), row.value3(), row.value4()), row.value5()));
    }

    private static Select<Record1<Long>> columnsOf(long datasetId) {
        return DSL.select(DATASET_COLUMN.ID).from(DATASET_COLUMN).where(DATASET_COLUMN.DATASET_ID.eq(datasetId));
    }

    private static ColumnTag keyOf(Finding finding) {
        return new ColumnTag(finding.columnId(), finding.tag());
    }
}
