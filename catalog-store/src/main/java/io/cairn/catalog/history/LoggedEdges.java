package io.cairn.catalog.history;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.DATASET_EDGE;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;
import static io.cairn.catalog.jooq.Tables.INDIRECT_EDGE;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.lineage.Edges;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.lineage.Production.ColumnEdge;
import io.cairn.catalog.lineage.Production.ColumnName;
import io.cairn.catalog.lineage.Production.DatasetEdge;
import io.cairn.catalog.lineage.Production.IndirectEdge;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.read.Datasets;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** The stored edges of a source that come from its query history, or from its own record of lineage. */
public final class LoggedEdges {
    /** How long edges last after the last crawl that read their statement, however old the statement was then. */
    public static final Duration LIFETIME = Duration.ofDays(90);

    private final DSLContext sql;
    private final Datasets datasets;
    private final Condition ours;
    private final Condition viewsWin;

    public LoggedEdges(Database database, long sourceId) {
        this(database, sourceId, LineageOrigin.QUERY_LOG);
    }

    public LoggedEdges(Database database, long sourceId, LineageOrigin origin) {
        // What a source reports is all that is known of a view whose SQL is not understood.
        this.viewsWin = origin == LineageOrigin.SOURCE
                ? DSL.not(DATASET.ID.in(Edges.unclearViewIds(sourceId)))
                : DSL.noCondition();
        this.sql = database.sql();
        this.datasets = new Datasets(database);
        this.ours = EVIDENCE.SOURCE_ID.eq(sourceId).and(EVIDENCE.ORIGIN.eq(origin.name()));
    }

    /** The basis of edges whose statements are read at this time. Bases sort as their times do. */
    public static String basis(Instant readAt) {
        return LocalDate.ofInstant(readAt, ZoneOffset.UTC).toString();
    }

    /** The producers that have expired, and those that write to what is now a view, whose own SQL is the truth. */
    public List<String> obsolete(Instant now) {
        Condition intoView = DSL.exists(DSL.selectOne()
                .from(DATASET_EDGE)
                .join(DATASET)
                .on(DATASET.ID.eq(DATASET_EDGE.DOWNSTREAM_ID))
                .where(
                        DATASET_EDGE.EVIDENCE_ID.eq(EVIDENCE.ID),
                        DATASET.RETIRED_AT.isNull(),
                        Datasets.IS_VIEW,
                        viewsWin));
        return sql.select(EVIDENCE.PRODUCER)
                .from(EVIDENCE)
                .where(ours, EVIDENCE.BASIS.lt(basis(now.minus(LIFETIME))).or(intoView))
                .fetch(EVIDENCE.PRODUCER);
    }

    /** What the statements that read or write a dataset produced, under today's names. */
    public List<Production> touching(long datasetId) {
        return sql.selectFrom(EVIDENCE)
                .where(
                        ours,
                        EVIDENCE.ID.in(DSL.select(DATASET_EDGE.EVIDENCE_ID)
                                .from(DATASET_EDGE)
                                .where(DATASET_EDGE
                                        .UPSTREAM_ID
                                        .eq(datasetId)
                                        .or(DATASET_EDGE.DOWNSTREAM_ID.eq(datasetId)))))
                .fetch(this::production);
    }

    private Production production(Record evidence) {
        long id = evidence.get(EVIDENCE.ID);
        var tables = sql.selectFrom(DATASET_EDGE)
                .where(DATASET_EDGE.EVIDENCE_ID.eq(id))
                .fetch();
        var columns = sql.selectFrom(COLUMN_EDGE)
                .where(COLUMN_EDGE.EVIDENCE_ID.eq(id))
                .fetch();
        var indirect = sql.selectFrom(INDIRECT_EDGE)
                .where(INDIRECT_EDGE.EVIDENCE_ID.eq(id))
                .fetch();
        Set<Long> columnIds = new HashSet<>(columns.getValues(COLUMN_EDGE.UPSTREAM_ID));
        columnIds.addAll(columns.getValues(COLUMN_EDGE.DOWNSTREAM_ID));
        columnIds.addAll(indirect.getValues(INDIRECT_EDGE.UPSTREAM_ID));
        Set<Long> datasetIds = new HashSet<>(tables.getValues(DATASET_EDGE.UPSTREAM_ID));
        datasetIds.addAll(tables.getValues(DATASET_EDGE.DOWNSTREAM_ID));
        Names names = names(datasetIds, columnIds);
        return new Production(
                evidence.get(EVIDENCE.PRODUCER),
                evidence.get(EVIDENCE.STATEMENT),
                Understanding.valueOf(evidence.get(EVIDENCE.UNDERSTANDING)),
                evidence.get(EVIDENCE.PROBLEM),
                Instant.ofEpochMilli(evidence.get(EVIDENCE.LAST_SEEN)),
                tables.map(row -> new DatasetEdge(
                        names.dataset(row.get(DATASET_EDGE.UPSTREAM_ID)),
                        names.dataset(row.get(DATASET_EDGE.DOWNSTREAM_ID)))),
                columns.map(row -> new ColumnEdge(
                        names.column(row.get(COLUMN_EDGE.UPSTREAM_ID)),
                        names.column(row.get(COLUMN_EDGE.DOWNSTREAM_ID)),
                        ColumnRole.valueOf(row.get(COLUMN_EDGE.ROLE)),
                        row.get(COLUMN_EDGE.EXPRESSION),
                        row.get(COLUMN_EDGE.CARRIES_VALUES))),
                indirect.map(row -> new IndirectEdge(
                        names.column(row.get(INDIRECT_EDGE.UPSTREAM_ID)),
                        names.dataset(row.get(INDIRECT_EDGE.DOWNSTREAM_ID)),
                        Clause.valueOf(row.get(INDIRECT_EDGE.CLAUSE)))));
    }

    private Names names(Set<Long> datasetIds, Set<Long> columnIds) {
        Map<Long, Record> columns = new HashMap<>();
        Set<Long> allDatasetIds = new HashSet<>(datasetIds);
        for (List<Long> batch : Batches.of(columnIds)) {
            for (Record row : sql.selectFrom(DATASET_COLUMN)
                    .where(DATASET_COLUMN.ID.in(batch))
                    .fetch()) {
                columns.put(row.get(DATASET_COLUMN.ID), row);
                allDatasetIds.add(row.get(DATASET_COLUMN.DATASET_ID));
            }
        }
        return new Names(datasets.byIds(allDatasetIds), columns);
    }

    private record Names(Map<Long, Dataset> datasets, Map<Long, Record> columns) {
        List<String> dataset(long id) {
            return requireNonNull(datasets.get(id)).pathInSource();
        }

        ColumnName column(long id) {
            Record row = requireNonNull(columns.get(id));
            return new ColumnName(
                    dataset(row.get(DATASET_COLUMN.DATASET_ID)),
                    Stored.names(row.get(DATASET_COLUMN.PATH)).get(0));
        }
    }
}
