package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.parquet.ParquetTypes;
import io.cairn.connectors.staging.Staging;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Cairn's types as Iceberg's, for writing. */
final class StoredTypes {
    private StoredTypes() {}

    static List<Column> columns(Schema schema) {
        return schema.columns().stream()
                .map(field -> Column.of(field.name(), IcebergTypes.logical(field.type()))
                        .withNullable(field.isOptional()))
                .toList();
    }

    static Column storedAs(Column column) {
        return Column.of(column.name(), IcebergTypes.logical(of(column.type())));
    }

    /** Every column is optional, so that a source may later relax or drop one. */
    static Schema schema(List<Column> columns) {
        AtomicInteger ids = new AtomicInteger();
        return new Schema(columns.stream()
                .map(column -> NestedField.optional(
                        ids.incrementAndGet(), column.name(), of(ParquetTypes.stored(column.type()), ids)))
                .toList());
    }

    static Type of(LogicalType type) {
        return of(ParquetTypes.stored(type), new AtomicInteger());
    }

    private static Type of(LogicalType type, AtomicInteger ids) {
        List<LogicalType.Field> fields = type.fields();
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case INT8, INT16, INT32 -> Types.IntegerType.get();
            case INT64 -> Types.LongType.get();
            case FLOAT32 -> Types.FloatType.get();
            case FLOAT64 -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(type.parameters().get(0), Storage.scale(type));
            case STRING, JSON, INTERVAL, OTHER -> Types.StringType.get();
            case BINARY -> Types.BinaryType.get();
            case UUID -> Types.UUIDType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            case TIMESTAMP_TZ -> Types.TimestampType.withZone();
            case LIST ->
                Types.ListType.ofOptional(
                        ids.incrementAndGet(), of(fields.get(0).type(), ids));
            case MAP ->
                Types.MapType.ofOptional(
                        ids.incrementAndGet(),
                        ids.incrementAndGet(),
                        of(fields.get(0).type(), ids),
                        of(fields.get(1).type(), ids));
            case STRUCT ->
                Types.StructType.of(fields.stream()
                        .map(field -> NestedField.optional(ids.incrementAndGet(), field.name(), of(field.type(), ids)))
                        .toList());
        };
    }

    /** Throws {@link CairnException} unless a value of the column, read and written again, is the same in Iceberg's eyes. */
    static void requireWritable(NestedField field) {
        LogicalType type = IcebergTypes.logical(field.type());
        if (!IcebergTypes.name(of(type)).equals(IcebergTypes.name(field.type()))) {
            throw new CairnException(
                    ErrorCode.NOT_SUPPORTED,
                    "The table's column '" + field.name() + "' has the type " + IcebergTypes.name(field.type())
                            + ", which Cairn cannot write. Load into another table.");
        }
    }

    /** A cell as Iceberg's transforms and expressions take it. */
    static Object internal(Type type, Object cell) {
        return switch (type.typeId()) {
            case INTEGER -> ((Long) cell).intValue();
            case DATE -> Times.days((LocalDate) cell);
            case TIME -> ((LocalTime) cell).toNanoOfDay() / 1000;
            case TIMESTAMP -> Times.micros(Times.utc(Times.dateTime(cell)));
            case UUID -> UUID.fromString((String) cell);
            case BINARY -> ByteBuffer.wrap((byte[]) cell);
            default -> cell;
        };
    }

    /** DuckDB's spelling of a field's id and of those inside it. */
    static String fieldIds(String name, NestedField field) {
        StringJoiner ids = new StringJoiner(", ", "{", "}").add("__duckdb_field_id: " + field.fieldId());
        if (field.type().isNestedType()) {
            field.type().asNestedType().fields().forEach(inner -> ids.add(fieldIds(inner.name(), inner)));
        }
        return Staging.literal(name) + ": " + ids;
    }
}
