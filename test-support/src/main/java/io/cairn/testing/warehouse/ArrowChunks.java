package io.cairn.testing.warehouse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Writes rows as an Arrow stream, in which both vendors send results. */
final class ArrowChunks {
    private ArrowChunks() {}

    static byte[] write(List<Field> fields, List<List<@Nullable Object>> rows) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.create(new Schema(fields), allocator);
                ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < fields.size(); column++) {
                    Object value = rows.get(row).get(column);
                    if (value != null) {
                        set(root.getVector(column), row, value);
                    }
                }
            }
            root.setRowCount(rows.size());
            writer.writeBatch();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void set(FieldVector vector, int row, Object value) {
        if (vector instanceof StructVector parts && value instanceof Instant time) {
            parts.setIndexDefined(row);
            set((FieldVector) parts.getChildByOrdinal(0), row, time.getEpochSecond());
            set((FieldVector) parts.getChildByOrdinal(1), row, time.getNano());
        } else if (vector instanceof TimeStampVector times && value instanceof Instant time) {
            times.setSafe(row, time.getEpochSecond() * 1_000_000 + time.getNano() / 1000);
        } else if (vector instanceof BaseIntVector numbers) {
            numbers.setWithPossibleTruncate(
                    row, value instanceof LocalTime time ? time.toNanoOfDay() : ((Number) value).longValue());
        } else if (vector instanceof DecimalVector decimals) {
            decimals.setSafe(row, new BigDecimal(value.toString()).setScale(decimals.getScale()));
        } else if (vector instanceof FloatingPointVector numbers) {
            numbers.setSafeWithPossibleTruncate(row, ((Number) value).doubleValue());
        } else if (vector instanceof BitVector bits) {
            bits.setSafe(row, (Boolean) value ? 1 : 0);
        } else if (vector instanceof DateDayVector dates) {
            dates.setSafe(row, (int) ((LocalDate) value).toEpochDay());
        } else {
            ((BaseVariableWidthVector) vector)
                    .setSafe(
                            row,
                            value instanceof byte[] binary
                                    ? binary
                                    : value.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    /** The Arrow type that both vendors use for a type, where they agree. */
    static ArrowType typeOf(DuckType type) {
        return switch (type.name()) {
            case "BOOLEAN" -> ArrowType.Bool.INSTANCE;
            case "TINYINT" -> new ArrowType.Int(8, true);
            case "SMALLINT" -> new ArrowType.Int(16, true);
            case "INTEGER" -> new ArrowType.Int(32, true);
            case "BIGINT", "HUGEINT", "TIME", "TIME_NS" -> new ArrowType.Int(64, true);
            case "DECIMAL" -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case "FLOAT" -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case "DOUBLE" -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case "DATE" -> new ArrowType.Date(DateUnit.DAY);
            case "BLOB" -> ArrowType.Binary.INSTANCE;
            default -> ArrowType.Utf8.INSTANCE;
        };
    }
}
