package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.PAST_COLUMN;
import static io.cairn.catalog.jooq.Tables.SCHEMA_VERSION;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.SchemaVersion;
import io.cairn.catalog.model.SchemaVersion.Entry;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.core.Fqn;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Reads the versions of datasets' schemas. */
public final class SchemaHistory {
    private final DSLContext sql;
    private final Columns columns;

    public SchemaHistory(Database database) {
        sql = database.sql();
        columns = new Columns(database);
    }

    /** Newest first. A placeholder has none. */
    public Map<Long, List<SchemaVersion>> of(Collection<Long> datasetIds) {
        return Batches.fetchGroups(datasetIds, batch -> {
            // Read in this order, a version that a crawl supersedes meanwhile is found among the past ones.
            Map<Long, List<Record>> versions = sql.selectFrom(SCHEMA_VERSION)
                    .where(SCHEMA_VERSION.DATASET_ID.in(batch))
                    .orderBy(SCHEMA_VERSION.VERSION)
                    .fetchGroups(SCHEMA_VERSION.DATASET_ID, row -> row);
            Map<Long, List<Column>> current = columns.ofDatasets(batch);
            Map<List<Long>, List<Entry>> past = pastColumns(batch);
            Map<Long, List<SchemaVersion>> histories = new HashMap<>();
            versions.forEach((id, rows) -> histories.put(id, history(rows, past, current.getOrDefault(id, List.of()))));
            return histories;
        });
    }

    private Map<List<Long>, List<Entry>> pastColumns(List<Long> datasetIds) {
        return sql.selectFrom(PAST_COLUMN)
                .where(PAST_COLUMN.DATASET_ID.in(datasetIds))
                .orderBy(PAST_COLUMN.ORDINAL)
                .fetchGroups(
                        row -> List.of(
                                row.get(PAST_COLUMN.DATASET_ID),
                                row.get(PAST_COLUMN.VERSION).longValue()),
                        row -> new Entry(
                                row.get(PAST_COLUMN.COLUMN_ID),
                                row.get(PAST_COLUMN.PATH),
                                row.get(PAST_COLUMN.NATIVE_TYPE),
                                row.get(PAST_COLUMN.NULLABLE)));
    }

    private static List<SchemaVersion> history(
            List<Record> rows, Map<List<Long>, List<Entry>> past, List<Column> current) {
        List<Entry> newest = current.stream()
                .map(column ->
                        new Entry(column.id(), Fqn.format(column.path()), column.nativeType(), column.nullable()))
                .toList();
        Deque<SchemaVersion> history = new ArrayDeque<>();
        for (Record row : rows) {
            int version = row.get(SCHEMA_VERSION.VERSION);
            boolean last = history.size() == rows.size() - 1;
            List<Entry> entries = SchemaDiff.parentsFirst(past.getOrDefault(
                    List.of(row.get(SCHEMA_VERSION.DATASET_ID), (long) version), last ? newest : List.of()));
            history.addFirst(new SchemaVersion(
                    version,
                    Instant.ofEpochMilli(row.get(SCHEMA_VERSION.CREATED_AT)),
                    entries,
                    history.isEmpty()
                            ? List.of()
                            : SchemaDiff.between(history.getFirst().columns(), entries)));
        }
        return List.copyOf(history);
    }
}
