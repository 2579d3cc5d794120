package io.cairn.catalog.lineage;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_EDGE;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;
import static io.cairn.catalog.jooq.Tables.REMOVED_EDGE;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.curation.WrittenText;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Links that people add and remove, between two datasets or two columns of any sources. Sensitive tags follow. */
public final class ManualEdges {
    private final Database database;
    private final String actor;

    /** @param actor whom the audit trail names */
    public ManualEdges(Database database, String actor) {
        this.actor = actor;
        this.database = database;
    }

    /** A link between columns also links their datasets. It replaces an earlier one by hand, and lifts a removal. */
    public void add(Asset upstream, Asset downstream, ColumnRole role, @Nullable String note) {
        requirePair(upstream, downstream);
        if (note != null) {
            WrittenText.checkProse("note", note);
        }
        database.write(transaction -> {
            DSLContext sql = transaction.sql();
            AuditTrail.record(
                    transaction, actor, "add lineage", downstream.fqn().toString(), "from " + upstream.fqn());
            forget(sql, upstream, downstream);
            lift(sql, upstream.id(), downstream.id());
            long evidenceId = addEvidence(transaction, upstream, downstream, note);
            if (datasetOf(upstream) != datasetOf(downstream)) {
                lift(sql, datasetOf(upstream), datasetOf(downstream));
                sql.insertInto(DATASET_EDGE)
                        .set(DATASET_EDGE.EVIDENCE_ID, evidenceId)
                        .set(DATASET_EDGE.UPSTREAM_ID, datasetOf(upstream))
                        .set(DATASET_EDGE.DOWNSTREAM_ID, datasetOf(downstream))
                        .set(DATASET_EDGE.FIRST_SEEN, transaction.now())
                        .execute();
            }
            if (upstream instanceof Column) {
                sql.insertInto(COLUMN_EDGE)
                        .set(COLUMN_EDGE.EVIDENCE_ID, evidenceId)
                        .set(COLUMN_EDGE.UPSTREAM_ID, upstream.id())
                        .set(COLUMN_EDGE.DOWNSTREAM_ID, downstream.id())
                        .set(COLUMN_EDGE.ROLE, role.name())
                        .set(COLUMN_EDGE.CARRIES_VALUES, role != ColumnRole.MASKED)
                        .execute();
            }
        });
        Propagation.redo(database);
    }

    /** Whatever the link's origin, and for good. With a link between datasets go those between their columns. */
    public void remove(Asset upstream, Asset downstream) {
        if (!isLinked(upstream, downstream)) {
            throw new CairnException(
                    ErrorCode.NOT_FOUND,
                    "No link leads from " + upstream.fqn() + " to " + downstream.fqn()
                            + ". Name two datasets or two columns, the upstream one first.");
        }
        database.write(transaction -> {
            AuditTrail.record(
                    transaction, actor, "remove lineage", downstream.fqn().toString(), "from " + upstream.fqn());
            forget(transaction.sql(), upstream, downstream);
            transaction
                    .sql()
                    .insertInto(REMOVED_EDGE, REMOVED_EDGE.UPSTREAM_ID, REMOVED_EDGE.DOWNSTREAM_ID)
                    .values(upstream.id(), downstream.id())
                    .onConflictDoNothing()
                    .execute();
        });
        Propagation.redo(database);
    }

    private boolean isLinked(Asset upstream, Asset downstream) {
        Edges edges = new Edges(database);
        List<Long> target = List.of(downstream.id());
        Stream<Long> sources = downstream instanceof Column
                ? edges.columnLinks(target, Direction.UPSTREAM).values().stream()
                        .flatMap(List::stream)
                        .map(ColumnLink::upstreamId)
                : edges.datasetLinks(target, Direction.UPSTREAM).values().stream()
                        .flatMap(List::stream)
                        .map(DatasetLink::upstreamId);
        return sources.anyMatch(id -> id == upstream.id());
    }

    private static void requirePair(Asset upstream, Asset downstream) {
        if (upstream instanceof Container || upstream.getClass() != downstream.getClass()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    upstream.fqn() + " cannot be linked to " + downstream.fqn()
                            + ". Name two datasets or two columns.");
        }
        if (upstream.id() == downstream.id()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, upstream.fqn() + " cannot be linked to itself. Name another.");
        }
    }

    private static long addEvidence(Transaction transaction, Asset upstream, Asset downstream, @Nullable String note) {
        long id = transaction.nextId();
        transaction
                .sql()
                .insertInto(EVIDENCE)
                .set(EVIDENCE.ID, id)
                .set(
                        EVIDENCE.SOURCE_ID,
                        DSL.select(DATASET.SOURCE_ID).from(DATASET).where(DATASET.ID.eq(datasetOf(downstream))))
                .set(EVIDENCE.ORIGIN, LineageOrigin.MANUAL.name())
                .set(EVIDENCE.PRODUCER, producer(upstream, downstream))
                .set(EVIDENCE.STATEMENT, note)
                .set(EVIDENCE.UNDERSTANDING, Understanding.FULL.name())
                .set(EVIDENCE.FINGERPRINT, "")
                .set(EVIDENCE.BASIS, "")
                .set(EVIDENCE.FIRST_SEEN, transaction.now())
                .set(EVIDENCE.LAST_SEEN, transaction.now())
                .execute();
        return id;
    }

    private static void forget(DSLContext sql, Asset upstream, Asset downstream) {
        Condition byHand = EVIDENCE.ORIGIN
                .eq(LineageOrigin.MANUAL.name())
                .and(EVIDENCE.PRODUCER.eq(producer(upstream, downstream)));
        EdgeWriter.deleteEdges(
                sql, sql.select(EVIDENCE.ID).from(EVIDENCE).where(byHand).fetch(EVIDENCE.ID));
        sql.deleteFrom(EVIDENCE).where(byHand).execute();
    }

    private static void lift(DSLContext sql, long upstreamId, long downstreamId) {
        sql.deleteFrom(REMOVED_EDGE)
                .where(REMOVED_EDGE.UPSTREAM_ID.eq(upstreamId), REMOVED_EDGE.DOWNSTREAM_ID.eq(downstreamId))
                .execute();
    }

    private static String producer(Asset upstream, Asset downstream) {
        return upstream.id() + ">" + downstream.id();
    }

    private static long datasetOf(Asset asset) {
        return asset instanceof Column column ? column.datasetId() : asset.id();
    }
}
