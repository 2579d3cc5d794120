package io.cairn.catalog.lineage;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET_EDGE;
import static io.cairn.catalog.jooq.Tables.INDIRECT_EDGE;

import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.catalog.store.Transaction;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jooq.DSLContext;

/** A production's edges between ids, each once. Edges to a column that its dataset does not have are left out. */
final class ResolvedEdges {
    /** The ids at the two ends of an edge. */
    record Ends(long upstream, long downstream) {}

    private record Indirect(Ends ends, Clause clause) {}

    private final DSLContext sql;

    private final Set<Ends> datasets = new LinkedHashSet<>();
    private final Map<Ends, Production.ColumnEdge> columns = new LinkedHashMap<>();
    private final Set<Ends> carryingValues = new HashSet<>();
    private final Set<Indirect> indirect = new LinkedHashSet<>();

    ResolvedEdges(DSLContext sql, SourceNames from, SourceNames to, Production production) {
        this.sql = sql;

        for (Production.DatasetEdge edge : production.datasetEdges()) {
            ends(dataset(from, edge.from()), dataset(to, edge.to())).ifPresent(datasets::add);
        }
        for (Production.ColumnEdge edge : production.columnEdges()) {
            ends(column(from, edge.from()), column(to, edge.to())).ifPresent(ends -> {
                columns.merge(
                        ends, edge, (first, second) -> second.role().compareTo(first.role()) > 0 ? second : first);
                if (edge.carriesValues()) {
                    carryingValues.add(ends);
                }
            });
        }
        for (Production.IndirectEdge edge : production.indirectEdges()) {
            ends(column(from, edge.from()), dataset(to, edge.to()))
                    .ifPresent(ends -> indirect.add(new Indirect(ends, edge.clause())));
        }
    }

    void addTo(Fingerprint fingerprint) {
        datasets.forEach(ends -> add(fingerprint, ends));
        columns.forEach((ends, edge) ->
                add(fingerprint, ends).add(edge.role()).add(edge.expression()).add(carryingValues.contains(ends)));
        indirect.forEach(edge -> add(fingerprint, edge.ends()).add(edge.clause()));
    }

    private static Fingerprint add(Fingerprint fingerprint, Ends ends) {
        return fingerprint.addNumber(ends.upstream()).addNumber(ends.downstream());
    }

    void insert(Transaction transaction, long evidenceId, ToLongFunction<Ends> firstSeen) {
        BulkInsert datasetRows = BulkInsert.of(
                DATASET_EDGE.EVIDENCE_ID,
                DATASET_EDGE.UPSTREAM_ID,
                DATASET_EDGE.DOWNSTREAM_ID,
                DATASET_EDGE.FIRST_SEEN);
        datasets.forEach(
                ends -> datasetRows.add(evidenceId, ends.upstream(), ends.downstream(), firstSeen.applyAsLong(ends)));
        datasetRows.execute(transaction);

        BulkInsert columnRows = BulkInsert.of(
                COLUMN_EDGE.EVIDENCE_ID,
                COLUMN_EDGE.UPSTREAM_ID,
                COLUMN_EDGE.DOWNSTREAM_ID,
                COLUMN_EDGE.ROLE,
                COLUMN_EDGE.EXPRESSION,
                COLUMN_EDGE.CARRIES_VALUES);
        columns.forEach((ends, edge) -> columnRows.add(
                evidenceId,
                ends.upstream(),
                ends.downstream(),
                edge.role(),
                edge.expression(),
                carryingValues.contains(ends)));
        columnRows.execute(transaction);

        BulkInsert indirectRows = BulkInsert.of(
                INDIRECT_EDGE.EVIDENCE_ID,
                INDIRECT_EDGE.UPSTREAM_ID,
                INDIRECT_EDGE.DOWNSTREAM_ID,
                INDIRECT_EDGE.CLAUSE);
        indirect.forEach(edge ->
                indirectRows.add(evidenceId, edge.ends().upstream(), edge.ends().downstream(), edge.clause()));
        indirectRows.execute(transaction);
    }

    private static Optional<Ends> ends(Optional<Long> upstream, Optional<Long> downstream) {
        return upstream.flatMap(from -> downstream.map(to -> new Ends(from, to)));
    }

    private static Optional<Long> dataset(SourceNames names, List<String> path) {
        return names.find(path).map(ResolvedDataset::id);
    }

    private Optional<Long> column(SourceNames names, Production.ColumnName name) {
        return dataset(names, name.dataset()).flatMap(id -> names.columnId(sql, id, List.of(name.column())));
    }
}
