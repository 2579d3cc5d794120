package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.contents.SummarizedContents.ColumnSummary;
import io.cairn.connectors.contents.SummarizedContents.Summary;
import io.cairn.core.schema.LogicalType.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Adds up what manifests say of each data file. A figure that one file lacks is unknown for the table. */
final class ManifestSummary {
    private final Table table;
    private final List<Column> columns = new ArrayList<>();
    private final Map<Long, Schema> schemaAtSequenceNumber = new HashMap<>();
    private long rows;
    private boolean exact = true;

    ManifestSummary(Table table) {
        this.table = table;
        for (NestedField field : table.schema().columns()) {
            if (field.type().isPrimitiveType()
                    && IcebergTypes.logical(field.type()).kind() != Kind.OTHER) {
                columns.add(new Column(field));
            }
        }
        for (Snapshot snapshot : table.snapshots()) {
            if (snapshot.sequenceNumber() > 0 && snapshot.schemaId() != null) {
                schemaAtSequenceNumber.put(
                        snapshot.sequenceNumber(), table.schemas().get(snapshot.schemaId()));
            }
        }
    }

    void add(FileScanTask task) {
        DataFile file = task.file();
        rows += file.recordCount();
        exact &= task.deletes().isEmpty();
        Schema writtenWith = schemaAtSequenceNumber.get(file.fileSequenceNumber());
        for (Column column : columns) {
            if (writtenWith != null
                    && writtenWith.findField(column.field.fieldId()) == null
                    && column.field.initialDefault() == null) {
                column.nulls += file.recordCount();
            } else {
                column.add(file);
            }
        }
    }

    Summary finish() {
        Map<String, ColumnSummary> known = new HashMap<>();
        MetricsConfig metrics = MetricsConfig.forTable(table);
        for (Column column : columns) {
            int cutAt =
                    metrics.columnMode(column.field.name()) instanceof MetricsModes.Truncate cut ? cut.length() : 16;
            if (column.nullsKnown || column.boundsKnown) {
                known.put(
                        column.field.name(),
                        new ColumnSummary(
                                column.nullsKnown ? column.nulls : null,
                                null,
                                column.text(column.min, cutAt),
                                column.text(column.max, cutAt)));
            }
        }
        return new Summary(rows, exact, known);
    }

    private static final class Column {
        private final NestedField field;
        private final Comparator<Object> order;
        private long nulls;
        private boolean nullsKnown = true;
        private boolean boundsKnown = true;
        private @Nullable Object min;
        private @Nullable Object max;

        Column(NestedField field) {
            this.field = field;
            this.order = Comparators.forType(field.type().asPrimitiveType());
        }

        void add(DataFile file) {
            Long nullsInFile = field.isRequired() ? Long.valueOf(0) : of(file.nullValueCounts());
            nullsKnown &= nullsInFile != null;
            nulls += requireNonNullElse(nullsInFile, 0L);
            Object lower = Conversions.fromByteBuffer(field.type(), of(file.lowerBounds()));
            Object upper = Conversions.fromByteBuffer(field.type(), of(file.upperBounds()));
            if (lower == null || upper == null) {
                boundsKnown &= nullsInFile != null && nullsInFile == file.recordCount();
            } else {
                min = min == null || order.compare(lower, min) < 0 ? lower : min;
                max = max == null || order.compare(upper, max) > 0 ? upper : max;
            }
        }

        private <T> @Nullable T of(@Nullable Map<Integer, T> figures) {
            return figures == null ? null : figures.get(field.fieldId());
        }

        /** A text bound of the greatest length was probably cut, and so is no value of the column. */
        @Nullable
        String text(@Nullable Object bound, int cutAt) {
            if (!boundsKnown || bound == null || bound instanceof ByteBuffer) {
                return null;
            }
            boolean cut =
                    bound instanceof CharSequence text && text.codePoints().count() >= cutAt;
            return cut ? null : ValueText.ofInternal(field.type(), bound);
        }
    }
}
