package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Numbers the partitions that rows fall in, by Iceberg's own transforms. */
final class Partitions {
    private static final int MOST = 50_000;

    /** The column is -1 if the rows lack it. */
    private record Part(int column, Type type, Function<Object, ?> transform) {}

    private final PartitionSpec spec;
    private final List<Part> parts = new ArrayList<>();
    private final Map<List<@Nullable Object>, Integer> numbers = new HashMap<>();
    private final List<List<@Nullable Object>> values = new ArrayList<>();

    @SuppressWarnings("unchecked") // A transform takes the values of the type that it is bound to.
    Partitions(Table table, List<Column> columns) {
        this.spec = table.spec();
        for (PartitionField field : spec.fields()) {
            NestedField source = table.schema().asStruct().field(field.sourceId());
            if (field.transform().isVoid()) {
                parts.add(new Part(-1, Types.StringType.get(), value -> value));
            } else if (source == null) {
                throw new CairnException(
                        ErrorCode.NOT_SUPPORTED,
                        "The table is partitioned by a nested field, which Cairn cannot write.");
            } else {
                parts.add(new Part(Column.names(columns).indexOf(source.name()), source.type(), (Function<Object, ?>)
                        field.transform().bind(source.type())));
            }
        }
    }

    int numberOf(Batch batch, int row) {
        List<@Nullable Object> partition = new ArrayList<>(parts.size());
        for (Part part : parts) {
            Object cell = part.column() < 0 ? null : batch.get(part.column(), row);
            partition.add(cell == null ? null : part.transform().apply(StoredTypes.internal(part.type(), cell)));
        }
        return numbers.computeIfAbsent(partition, this::add);
    }

    private int add(List<@Nullable Object> partition) {
        if (values.size() == MOST) {
            throw new CairnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The rows fall in more than 50,000 partitions. Partition by bucket, or by a longer period.");
        }
        values.add(partition);
        return values.size() - 1;
    }

    StructLike get(int number) {
        Record partition = GenericRecord.create(spec.partitionType());
        for (int index = 0; index < parts.size(); index++) {
            partition.set(index, values.get(number).get(index));
        }
        return partition;
    }
}
