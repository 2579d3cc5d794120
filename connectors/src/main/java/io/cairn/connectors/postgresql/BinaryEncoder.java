package io.cairn.connectors.postgresql;

import static io.cairn.connectors.postgresql.BinaryFormat.DAY_MICROS;
import static io.cairn.connectors.postgresql.BinaryFormat.EPOCH_DAYS;
import static io.cairn.connectors.postgresql.BinaryFormat.HEADER_BYTES;
import static io.cairn.connectors.postgresql.BinaryFormat.NEGATIVE;
import static io.cairn.connectors.postgresql.BinaryFormat.NUMERIC_BASE;
import static io.cairn.connectors.postgresql.BinaryFormat.NUMERIC_BASE_DIGITS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType.Kind;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.SmallIntVector;
import org.postgresql.copy.CopyIn;

/** Writes batches in binary COPY, which spares both sides the printing and parsing, for tables of the common types. */
final class BinaryEncoder {
    private static final byte[] HEADER =
            Arrays.copyOf("PGCOPY\n\377\r\n".getBytes(StandardCharsets.ISO_8859_1), HEADER_BYTES);
    private static final Pattern TYPES = Pattern.compile(
            "boolean|smallint|integer|bigint|real|double precision|numeric\\(\\d+,\\d+\\)|text|character( varying)?(\\(\\d+\\))?"
                    + "|bytea|uuid|jsonb?|date|time(\\(\\d\\))? without time zone|timestamp(\\(\\d\\))? with(out)? time zone");
    /** More than any value of a fixed width takes. */
    private static final int CELL_BYTES = 64;

    private static final int JSONB_VERSION = 1;
    private static final BigInteger BIG_BASE = BigInteger.valueOf(NUMERIC_BASE);
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1_000};

    private final short[] groups = new short[Storage.MAX_DECIMAL_DIGITS / NUMERIC_BASE_DIGITS + 2];
    private ByteBuffer buffer = ByteBuffer.allocate(2 * TextEncoder.CHUNK_BYTES);

    static boolean takes(Column column) {
        return TYPES.matcher(requireNonNullElse(column.nativeType(), "")).matches()
                && (column.type().kind() != Kind.DECIMAL || column.storage() == Storage.DECIMAL);
    }

    void send(Batch batch, CopyIn copy) throws SQLException {
        Column[] columns = batch.columns().toArray(Column[]::new);
        Storage[] storages = Stream.of(columns).map(Column::storage).toArray(Storage[]::new);
        FieldVector[] vectors = batch.vectors().toArray(FieldVector[]::new);
        ArrowBuf[] data = Stream.of(vectors).map(FieldVector::getDataBuffer).toArray(ArrowBuf[]::new);
        byte[][] validity =
                Stream.of(vectors).map(vector -> validity(vector, batch.rows())).toArray(byte[][]::new);
        buffer.clear().put(HEADER);
        for (int row = 0; row < batch.rows(); row++) {
            reserve(Short.BYTES).putShort((short) columns.length);
            for (int column = 0; column < columns.length; column++) {
                try {
                    if ((validity[column][row >> 3] >> (row & 7) & 1) == 0) {
                        reserve(Integer.BYTES).putInt(-1);
                    } else {
                        cell(columns[column], storages[column], vectors[column], data[column], row);
                    }
                } catch (ValueException e) {
                    throw batch.failure(column, row, e);
                }
            }
            if (buffer.position() >= TextEncoder.CHUNK_BYTES) {
                copy.writeToCopy(buffer.array(), 0, buffer.position());
                buffer.clear();
            }
        }
        reserve(Short.BYTES).putShort((short) -1);
        copy.writeToCopy(buffer.array(), 0, buffer.position());
    }

    private static byte[] validity(FieldVector vector, int rows) {
        byte[] bits = new byte[(rows + 7) / Byte.SIZE];
        vector.getValidityBuffer().getBytes(0, bits);
        return bits;
    }

    private void cell(Column column, Storage storage, FieldVector vector, ArrowBuf data, int row) {
        reserve(CELL_BYTES);
        switch (storage) {
            case BOOLEAN -> buffer.putInt(1).put((byte) ((BitVector) vector).get(row));
            case INT8, INT16 -> buffer.putInt(Short.BYTES).putShort(((SmallIntVector) vector).get(row));
            case INT32, FLOAT32 -> buffer.putInt(Integer.BYTES).putInt(data.getInt((long) row * Integer.BYTES));
            case INT64, FLOAT64, TIME -> buffer.putInt(Long.BYTES).putLong(data.getLong((long) row * Long.BYTES));
            case DATE -> buffer.putInt(Integer.BYTES).putInt(days(data.getInt((long) row * Integer.BYTES)));
            case TIMESTAMP, TIMESTAMP_TZ ->
                buffer.putInt(Long.BYTES).putLong(micros(data.getLong((long) row * Long.BYTES)));
            case DECIMAL -> decimal((DecimalVector) vector, data, row);
            case TEXT, BINARY -> bytes(column, (BaseVariableWidthVector) vector, data, row);
        }
    }

    private static int days(int days) {
        if (Math.abs(days) == Times.INFINITE_DAYS) {
            return days > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        if (days <= Integer.MIN_VALUE + EPOCH_DAYS) {
            throw new ValueException("is too far from the present");
        }
        return days - EPOCH_DAYS;
    }

    private static long micros(long micros) {
        if (Math.abs(micros) == Times.INFINITE_MICROS) {
            return micros > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        if (micros <= Long.MIN_VALUE + EPOCH_DAYS * DAY_MICROS) {
            throw new ValueException("is too far from the present");
        }
        return micros - EPOCH_DAYS * DAY_MICROS;
    }

    private void bytes(Column column, BaseVariableWidthVector vector, ArrowBuf data, int row) {
        if (column.type().kind() == Kind.UUID) {
            buffer.putInt(2 * Long.BYTES)
                    .put(HexFormat.of()
                            .parseHex(((String) Values.convert(new String(vector.get(row), UTF_8), column.type()))
                                    .replace("-", "")));
            return;
        }
        int start = vector.getStartOffset(row);
        int length = vector.getEndOffset(row) - start;
        reserve(length + CELL_BYTES);
        if (column.type().kind() == Kind.JSON && "jsonb".equals(column.nativeType())) {
            buffer.putInt(length + 1).put((byte) JSONB_VERSION);
        } else {
            buffer.putInt(length);
        }
        data.getBytes(start, buffer.array(), buffer.position(), length);
        buffer.position(buffer.position() + length);
    }

    /** The digits are padded so that the point falls between two groups, which are found from the last to the first. */
    private void decimal(DecimalVector vector, ArrowBuf data, int row) {
        int scale = vector.getScale();
        int padding = Math.floorMod(-scale, NUMERIC_BASE_DIGITS);
        long low = data.getLong((long) row * DecimalVector.TYPE_WIDTH);
        long high = data.getLong((long) row * DecimalVector.TYPE_WIDTH + Long.BYTES);
        int count = 0;
        if (high == low >> (Long.SIZE - 1)
                && low > Long.MIN_VALUE / NUMERIC_BASE
                && low < Long.MAX_VALUE / NUMERIC_BASE) {
            for (long rest = Math.abs(low) * POWERS_OF_TEN[padding]; rest > 0; rest /= NUMERIC_BASE) {
                groups[count++] = (short) (rest % NUMERIC_BASE);
            }
        } else {
            for (BigInteger rest = vector.getObject(row)
                            .unscaledValue()
                            .abs()
                            .multiply(BigInteger.valueOf(POWERS_OF_TEN[padding]));
                    rest.signum() > 0;
                    rest = rest.divide(BIG_BASE)) {
                groups[count++] = rest.remainder(BIG_BASE).shortValue();
            }
        }
        buffer.putInt((4 + count) * Short.BYTES)
                .putShort((short) count)
                .putShort((short) (count - 1 - (scale + padding) / NUMERIC_BASE_DIGITS))
                .putShort((short) (high < 0 ? NEGATIVE : 0))
                .putShort((short) scale);
        while (count > 0) {
            buffer.putShort(groups[--count]);
        }
    }

    private ByteBuffer reserve(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(buffer.position() + bytes + TextEncoder.CHUNK_BYTES)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
