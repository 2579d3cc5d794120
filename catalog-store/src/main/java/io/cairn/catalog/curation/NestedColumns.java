package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Stored;
import io.cairn.core.Fqn;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record3;
import org.jooq.impl.DSL;

/** Relates nested fields to the top-level columns that hold them, which are what profiles and lineage speak of. */
final class NestedColumns {
    private record Place(long datasetId, String path) {}

    private NestedColumns() {}

    /** The top-level column of each of these that is a nested field. */
    static Map<Long, Long> outermost(DSLContext sql, Collection<Long> columnIds) {
        Map<Long, Place> wanted = new HashMap<>();
        for (var row : places(sql, DATASET_COLUMN.ID, columnIds, DATASET_COLUMN.PATH.contains("."))) {
            List<String> path = Stored.names(row.value3());
            if (path.size() > 1) {
                wanted.put(row.value1(), new Place(row.value2(), Fqn.quote(path.get(0))));
            }
        }
        Set<Long> datasetIds = wanted.values().stream().map(Place::datasetId).collect(Collectors.toSet());
        Map<Place, Long> ids = new HashMap<>();
        places(sql, DATASET_COLUMN.DATASET_ID, datasetIds, DSL.noCondition())
                .forEach(row -> ids.put(new Place(row.value2(), row.value3()), row.value1()));
        Map<Long, Long> outermost = new HashMap<>();
        wanted.forEach((field, place) -> {
            Long column = ids.get(place);
            if (column != null) {
                outermost.put(field, column);
            }
        });
        return outermost;
    }

    private static List<Record3<Long, Long, String>> places(
            DSLContext sql, Field<Long> key, Collection<Long> keys, Condition condition) {
        return Batches.fetch(
                keys,
                batch -> sql.select(DATASET_COLUMN.ID, DATASET_COLUMN.DATASET_ID, DATASET_COLUMN.PATH)
                        .from(DATASET_COLUMN)
                        .where(key.in(batch), DATASET_COLUMN.RETIRED_AT.isNull(), condition)
                        .fetch());
    }
}
