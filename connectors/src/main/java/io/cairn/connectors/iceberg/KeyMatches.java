package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.staging.IncomingKeys;
import io.cairn.core.schema.LogicalType.Kind;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Finds the stored rows that a merge replaces, reading only the key columns of the files that may hold one. */
record KeyMatches(IncomingKeys incoming, StoredRows stored, List<FileScanTask> files, List<Column> key) {
    /** The types whose bounds DuckDB orders as Iceberg does. */
    private static final Set<Kind> ORDERED = Set.of(
            Kind.INT32, Kind.INT64, Kind.DECIMAL, Kind.STRING, Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);

    /** For each file with a match, by its index, the places of the matching rows among its live ones. */
    Map<Integer, BitSet> find() {
        BitSet candidates = new BitSet();
        candidates.set(0, files.size());
        for (int index = 0; index < key.size(); index++) {
            Column column = key.get(index);
            NestedField field = stored.table().schema().asStruct().field(column.name());
            if (field == null) {
                return Map.of();
            }
            if (ORDERED.contains(column.type().kind())
                    && IcebergTypes.logical(field.type()).equals(column.type())) {
                candidates.andNot(incoming.outside(index, column, bounds(field)));
            }
        }
        return incoming.findIn(
                key, candidates.stream(), (file, rows) -> stored.read(files.get(file), key, Long.MAX_VALUE, rows));
    }

    private Map<Integer, IncomingKeys.Bounds> bounds(NestedField field) {
        Map<Integer, IncomingKeys.Bounds> bounds = new HashMap<>();
        for (int file = 0; file < files.size(); file++) {
            Object lower = bound(field, files.get(file).file().lowerBounds());
            Object upper = bound(field, files.get(file).file().upperBounds());
            if (lower != null && upper != null) {
                bounds.put(file, new IncomingKeys.Bounds(lower, upper));
            }
        }
        return bounds;
    }

    private static @Nullable Object bound(NestedField field, @Nullable Map<Integer, ByteBuffer> bounds) {
        Object bound = bounds == null ? null : Conversions.fromByteBuffer(field.type(), bounds.get(field.fieldId()));
        return bound == null ? null : ValueText.cell(IdentityPartitionConverters.convertConstant(field.type(), bound));
    }
}
