package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types.NestedField;

/** A table's snapshots, branches, schemas and earlier partitioning, as text to show, newest first. */
final class TableHistory {
    private static final int LATEST = 20;

    private TableHistory() {}

    static Map<String, String> properties(TableMetadata table) {
        Map<String, String> properties = new HashMap<>();
        properties.put("snapshots", Integer.toString(table.snapshots().size()));
        if (table.currentSnapshot() != null) {
            properties.put(
                    "current snapshot", Long.toString(table.currentSnapshot().snapshotId()));
            properties.put(
                    "last commit",
                    Instant.ofEpochMilli(table.currentSnapshot().timestampMillis())
                            .toString());
        }
        properties.put(
                "snapshot history",
                latest(table.snapshots().stream()
                        .sorted(Comparator.comparingLong(Snapshot::timestampMillis))
                        .map(TableHistory::describe)
                        .toList()));
        properties.put(
                "branches and tags",
                table.refs().entrySet().stream()
                        .filter(reference -> !reference.getKey().equals(SnapshotRef.MAIN_BRANCH))
                        .map(reference -> (reference.getValue().isTag() ? "tag " : "branch ") + reference.getKey())
                        .sorted()
                        .collect(Collectors.joining(", ")));
        properties.put(
                "earlier partitioning",
                latest(table.specs().stream()
                        .filter(spec -> spec.specId() != table.defaultSpecId())
                        .map(spec -> spec.isPartitioned() ? partitioning(spec, table.schema()) : "none")
                        .toList()));
        properties.put("schema history", latest(schemaChanges(table.schemas())));
        properties.values().removeIf(String::isEmpty);
        return properties;
    }

    static String partitioning(PartitionSpec spec, Schema schema) {
        return spec.fields().stream()
                .filter(field -> !field.transform().isVoid())
                .map(field -> {
                    String column = requireNonNullElse(schema.findColumnName(field.sourceId()), field.name());
                    return field.transform().isIdentity() ? column : field.transform() + "(" + column + ")";
                })
                .collect(Collectors.joining(", "));
    }

    private static String latest(List<String> oldestFirst) {
        List<String> lines =
                new ArrayList<>(oldestFirst.subList(Math.max(0, oldestFirst.size() - LATEST), oldestFirst.size()));
        Collections.reverse(lines);
        return String.join("\n", lines);
    }

    private static String describe(Snapshot snapshot) {
        Long rows = IcebergDatasets.total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP);
        return Instant.ofEpochMilli(snapshot.timestampMillis()) + " " + snapshot.snapshotId() + " "
                + requireNonNullElse(snapshot.operation(), "commit") + (rows == null ? "" : ", rows: " + rows);
    }

    private static List<String> schemaChanges(List<Schema> schemas) {
        List<String> lines = new ArrayList<>();
        for (int index = 1; index < schemas.size(); index++) {
            lines.add("schema " + schemas.get(index).schemaId() + ": "
                    + changes(schemas.get(index - 1), schemas.get(index)));
        }
        return lines;
    }

    private static String changes(Schema before, Schema after) {
        Set<Integer> ids = new TreeSet<>(before.idToName().keySet());
        ids.addAll(after.idToName().keySet());
        StringJoiner changes = new StringJoiner(", ").setEmptyValue("order, comments or keys changed");
        for (int id : ids) {
            NestedField was = before.findField(id);
            NestedField is = after.findField(id);
            String name = (is == null ? before : after).findColumnName(id);
            if (was == null || is == null) {
                changes.add((was == null ? "added " : "dropped ") + name);
                continue;
            }
            if (!was.name().equals(is.name())) {
                changes.add("renamed " + before.findColumnName(id) + " to " + name);
            }
            if (is.type().isPrimitiveType() && !was.type().equals(is.type())) {
                changes.add("changed " + name + " from " + was.type() + " to " + is.type());
            }
            if (was.isOptional() != is.isOptional()) {
                changes.add("made " + name + (is.isOptional() ? " optional" : " required"));
            }
        }
        return changes.toString();
    }
}
