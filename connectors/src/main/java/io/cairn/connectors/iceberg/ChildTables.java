package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.Strategy;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * The tables that hold a table's nested lists. Iceberg commits one table at a time, so they commit first and the parent
 * last. A child's snapshot whose load never reached the parent is unsettled, and is rolled back.
 */
record ChildTables(TableIdentifier parent, String pipeline) {
    private static final String PARENT = "cairn.parent";
    private static final String WRITER = "cairn.parent-pipeline";
    private static final String PREVIOUS_SCHEMA = "cairn.previous-schema-id";

    static TableIdentifier name(TableIdentifier parent, String suffix) {
        return TableIdentifier.of(parent.namespace(), parent.name() + suffix);
    }

    /** The summary of a child's snapshot. */
    static Map<String, String> summary(Destination destination, @Nullable Table before) {
        return Map.of(
                PARENT,
                destination.main().name(),
                WRITER,
                destination.pipeline(),
                LoadRecord.LOAD_ID,
                destination.write().loadId(),
                LoadRecord.SEQUENCE,
                Long.toString(destination.write().previousSequence() + 1),
                PREVIOUS_SCHEMA,
                before == null ? "" : Integer.toString(before.schema().schemaId()));
    }

    private boolean isOurs(Snapshot snapshot) {
        Map<String, String> summary = snapshot.summary();
        return summary != null && parent.name().equals(summary.get(PARENT)) && pipeline.equals(summary.get(WRITER));
    }

    private boolean isUnsettled(Snapshot snapshot, long committed) {
        return isOurs(snapshot)
                && Long.parseLong(snapshot.summary().getOrDefault(LoadRecord.SEQUENCE, "0")) > committed;
    }

    /** The oldest of the unsettled snapshots with which the table's history ends. */
    private Optional<Snapshot> firstUnsettled(Table child, long committed) {
        return StreamSupport.stream(SnapshotUtil.currentAncestors(child).spliterator(), false)
                .takeWhile(snapshot -> isUnsettled(snapshot, committed))
                .reduce((newer, older) -> older);
    }

    /** The schema that a table has once it is rolled back. */
    Schema settledSchema(Table table, long committed) {
        return firstUnsettled(table, committed)
                .map(snapshot -> snapshot.summary().getOrDefault(PREVIOUS_SCHEMA, ""))
                .filter(id -> !id.isEmpty())
                .map(id -> table.schemas().get(Integer.valueOf(id)))
                .orElse(table.schema());
    }

    /** Rolls back what earlier runs left, in children that this load does not write too. */
    void settleAll(Destination destination) {
        List<TableIdentifier> neighbours;
        try {
            neighbours = destination.catalog().listTables(parent.namespace());
        } catch (NoSuchNamespaceException e) {
            return;
        }
        long committed = destination.write().previousSequence();
        for (TableIdentifier name : neighbours) {
            if (name.name().startsWith(parent.name() + "__")) {
                Table child = destination.catalog().loadTable(name);
                if (rollBack(child, committed)) {
                    destination.context().step("child table rolled back");
                }
                if (destination.write().strategy() == Strategy.APPEND) {
                    requireSettled(name, destination.catalog().loadTable(name), committed);
                }
            }
        }
    }

    /** A merge or a replace removes such rows by itself. */
    private void requireSettled(TableIdentifier name, Table child, long committed) {
        for (Snapshot snapshot : SnapshotUtil.currentAncestors(child)) {
            if (isOurs(snapshot) && !isUnsettled(snapshot, committed)) {
                return;
            }
            if (isUnsettled(snapshot, committed)) {
                throw new CairnException(
                        ErrorCode.CONFLICT,
                        "The table " + name
                                + " has rows of a load that did not finish, and has been written or expired since,"
                                + " so they cannot be rolled back. Run with --full-refresh.");
            }
        }
    }

    /** Restores the schema too, since the older files lack a column that the load replaced. */
    boolean rollBack(Table child, long committed) {
        Snapshot first = firstUnsettled(child, committed).orElse(null);
        if (first == null || (first.parentId() != null && child.snapshot(first.parentId()) == null)) {
            return false;
        }
        TableOperations operations = ((HasTableOperations) PinnedOperations.pin(child)).operations();
        TableMetadata.Builder restored = TableMetadata.buildFrom(operations.current())
                .setCurrentSchema(settledSchema(child, committed).schemaId());
        if (first.parentId() == null) {
            restored.removeRef(SnapshotRef.MAIN_BRANCH);
        } else {
            restored.setBranchSnapshot(first.parentId(), SnapshotRef.MAIN_BRANCH);
        }
        operations.commit(operations.current(), restored.build());
        return true;
    }
}
