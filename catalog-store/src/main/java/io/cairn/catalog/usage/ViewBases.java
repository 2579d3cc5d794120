package io.cairn.catalog.usage;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET_EDGE;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;
import static io.cairn.catalog.jooq.Tables.INDIRECT_EDGE;

import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.store.Database;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** What lies behind a source's views, as their SQL tells it. Reading a view reads all that. */
public final class ViewBases {
    private final Map<Long, List<Long>> datasetsBehind;
    private final Map<Long, List<Long>> columnsBehind;
    private final Map<Long, List<Long>> columnsThatChooseRows;

    /** Loads the edges of every view in the source. */
    public ViewBases(Database database, long sourceId) {
        DSLContext sql = database.sql();
        var views = DSL.select(EVIDENCE.ID)
                .from(EVIDENCE)
                .where(EVIDENCE.SOURCE_ID.eq(sourceId), EVIDENCE.ORIGIN.eq(LineageOrigin.VIEW.name()));
        datasetsBehind = sql.select(DATASET_EDGE.DOWNSTREAM_ID, DATASET_EDGE.UPSTREAM_ID)
                .from(DATASET_EDGE)
                .where(DATASET_EDGE.EVIDENCE_ID.in(views))
                .fetchGroups(DATASET_EDGE.DOWNSTREAM_ID, DATASET_EDGE.UPSTREAM_ID);
        columnsBehind = sql.select(COLUMN_EDGE.DOWNSTREAM_ID, COLUMN_EDGE.UPSTREAM_ID)
                .from(COLUMN_EDGE)
                .where(COLUMN_EDGE.EVIDENCE_ID.in(views))
                .fetchGroups(COLUMN_EDGE.DOWNSTREAM_ID, COLUMN_EDGE.UPSTREAM_ID);
        columnsThatChooseRows = sql.select(INDIRECT_EDGE.DOWNSTREAM_ID, INDIRECT_EDGE.UPSTREAM_ID)
                .from(INDIRECT_EDGE)
                .where(INDIRECT_EDGE.EVIDENCE_ID.in(views))
                .fetchGroups(INDIRECT_EDGE.DOWNSTREAM_ID, INDIRECT_EDGE.UPSTREAM_ID);
    }

    /** Adds the datasets and columns that are read on the statement's behalf. */
    public Footprint widen(Footprint named) {
        Set<Long> reads = withAllBehind(named.reads(), datasetsBehind);
        Set<Long> columns = new HashSet<>(named.columns());
        reads.forEach(dataset -> columns.addAll(columnsThatChooseRows.getOrDefault(dataset, List.of())));
        return new Footprint(reads, named.writes(), withAllBehind(columns, columnsBehind), named.joins());
    }

    private static Set<Long> withAllBehind(Set<Long> start, Map<Long, List<Long>> behind) {
        Set<Long> found = new HashSet<>(start);
        Deque<Long> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            for (Long next : behind.getOrDefault(open.pop(), List.of())) {
                if (found.add(next)) {
                    open.push(next);
                }
            }
        }
        return found;
    }
}
