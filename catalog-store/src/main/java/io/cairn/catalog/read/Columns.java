package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.core.Fqn;
import io.cairn.core.schema.LogicalType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Reads columns and nested fields. */
public final class Columns {
    private final DSLContext sql;

    public Columns(Database database) {
        this.sql = database.sql();
    }

    /** Retired columns too. */
    public Map<Long, Column> byIds(Collection<Long> ids) {
        return Batches.fetch(ids, batch -> fetch(DATASET_COLUMN.ID.in(batch))).stream()
                .collect(Collectors.toMap(Column::id, column -> column));
    }

    /**
     * Each dataset's columns and nested fields, those of one parent in order. A retired dataset has the columns that
     * it had last.
     */
    public Map<Long, List<Column>> ofDatasets(Collection<Long> datasetIds) {
        return Batches.fetchGroups(
                datasetIds,
                batch -> fetch(DATASET_COLUMN.DATASET_ID.in(batch).and(DATASET_COLUMN.RETIRED_AT.isNull())).stream()
                        .collect(Collectors.groupingBy(Column::datasetId)));
    }

    List<Column> fetch(Condition condition) {
        Map<Long, Fqn> datasetNames = new HashMap<>();
        return sql.select(DATASET_COLUMN.fields())
                .select(CONTAINER.FQN, DATASET.NAME, DATASET.RETIRED_AT)
                .from(DATASET_COLUMN)
                .join(DATASET)
                .on(DATASET.ID.eq(DATASET_COLUMN.DATASET_ID))
                .join(CONTAINER)
                .on(CONTAINER.ID.eq(DATASET.CONTAINER_ID))
                .where(condition)
                .orderBy(DATASET_COLUMN.ORDINAL, DATASET_COLUMN.ID)
                .fetch(row -> toColumn(
                        row,
                        datasetNames.computeIfAbsent(
                                row.get(DATASET_COLUMN.DATASET_ID),
                                id -> Fqn.parse(row.get(CONTAINER.FQN)).child(row.get(DATASET.NAME)))));
    }

    private static Column toColumn(Record row, Fqn dataset) {
        List<String> path = Stored.names(row.get(DATASET_COLUMN.PATH));
        Long retiredAt = row.get(DATASET_COLUMN.RETIRED_AT);
        return new Column(
                row.get(DATASET_COLUMN.ID),
                row.get(DATASET_COLUMN.DATASET_ID),
                dataset.resolve(path),
                path,
                row.get(DATASET_COLUMN.ORDINAL),
                row.get(DATASET_COLUMN.NATIVE_TYPE),
                LogicalType.parse(row.get(DATASET_COLUMN.LOGICAL_TYPE)),
                row.get(DATASET_COLUMN.NULLABLE),
                row.get(DATASET_COLUMN.DEFAULT_VALUE),
                row.get(DATASET_COLUMN.COMMENT),
                Stored.instantOrNull(retiredAt != null ? retiredAt : row.get(DATASET.RETIRED_AT)));
    }
}
