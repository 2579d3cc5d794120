package io.cairn.connectors.postgresql;

import static io.cairn.connectors.postgresql.BinaryFormat.DAY_MICROS;
import static io.cairn.connectors.postgresql.BinaryFormat.EPOCH_DAYS;
import static io.cairn.connectors.postgresql.BinaryFormat.HEADER_BYTES;
import static io.cairn.connectors.postgresql.BinaryFormat.NEGATIVE;
import static io.cairn.connectors.postgresql.BinaryFormat.NUMERIC_BASE;
import static io.cairn.connectors.postgresql.BinaryFormat.NUMERIC_BASE_DIGITS;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.ValueException;
import io.cairn.core.schema.LogicalType.Kind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** Decodes binary COPY straight into Arrow vectors. The server sends one row in each message. */
final class CopyDecoder implements AutoCloseable {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int LONG_DIGITS = 18;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1_000};
    private static final int FIRST_CAPACITY = 1_024;

    private final BufferAllocator allocator;
    private final List<Column> columns;
    private final Storage[] storages;
    private final boolean[] isList;
    private final int pageRows;
    private final AtomicLong rowsDelivered;
    private final Consumer<Batch> output;
    private final FieldVector[] vectors;
    private final double[] bytesPerValue;
    private @Nullable Batch batch;
    private int capacity = FIRST_CAPACITY;
    private int row;
    private int bytes;

    /** The count of rows is shared by the decoders of one scan. */
    CopyDecoder(BufferAllocator allocator, Scan scan, AtomicLong rowsDelivered, Consumer<Batch> output) {
        this.allocator = allocator;
        this.columns = scan.columns();
        this.storages = columns.stream().map(Column::storage).toArray(Storage[]::new);
        this.isList = new boolean[columns.size()];
        this.pageRows = scan.pageRows();
        this.rowsDelivered = rowsDelivered;
        this.output = output;
        this.vectors = new FieldVector[columns.size()];
        this.bytesPerValue = new double[columns.size()];
        Arrays.fill(bytesPerValue, Long.BYTES);
        IntStream.range(0, isList.length)
                .forEach(column -> isList[column] = columns.get(column).type().kind() == Kind.LIST);
    }

    void decodeAll(CopyOut copy) throws SQLException {
        byte[] message = copy.readFromCopy();
        int start = message == null ? 0 : HEADER_BYTES + (int) INT.get(message, HEADER_BYTES - Integer.BYTES);
        for (; message != null; message = copy.readFromCopy()) {
            if (start < message.length && (short) SHORT.get(message, start) >= 0) {
                decodeRow(message, start + Short.BYTES);
            }
            start = 0;
        }
    }

    private void decodeRow(byte[] message, int start) {
        if (batch == null) {
            allocate();
        }
        int at = start;
        for (int column = 0; column < vectors.length; column++) {
            int length = (int) INT.get(message, at);
            at += Integer.BYTES;
            if (length >= 0) {
                try {
                    decode(column, message, at, length);
                } catch (ValueException e) {
                    throw e.at(
                            rowsDelivered.get() + row + 1, columns.get(column).name());
                }
                at += length;
            }
        }
        bytes += message.length;
        if (++row == pageRows || bytes >= BatchBuilder.MAX_BYTES) {
            flush();
        }
    }

    private void decode(int column, byte[] data, int at, int length) {
        FieldVector vector = vectors[column];
        switch (storages[column]) {
            case BOOLEAN -> ((BitVector) vector).setSafe(row, data[at]);
            case INT8, INT16 -> ((SmallIntVector) vector).setSafe(row, (short) SHORT.get(data, at));
            case INT32 -> ((IntVector) vector).setSafe(row, (int) INT.get(data, at));
            case INT64 -> ((BigIntVector) vector).setSafe(row, (long) LONG.get(data, at));
            case FLOAT32 -> ((Float4Vector) vector).setSafe(row, Float.intBitsToFloat((int) INT.get(data, at)));
            case FLOAT64 -> ((Float8Vector) vector).setSafe(row, Double.longBitsToDouble((long) LONG.get(data, at)));
            case DECIMAL -> decimal((DecimalVector) vector, data, at);
            case TEXT, BINARY -> {
                if (length == 0 && isList[column]) {
                    throw new ValueException("is an array whose subscripts do not start at 1");
                }
                ((BaseVariableWidthVector) vector).setSafe(row, data, at, length);
            }
            case DATE -> ((DateDayVector) vector).setSafe(row, days((int) INT.get(data, at)));
            case TIME -> ((TimeMicroVector) vector).setSafe(row, time((long) LONG.get(data, at)));
            case TIMESTAMP, TIMESTAMP_TZ -> ((TimeStampVector) vector).setSafe(row, micros((long) LONG.get(data, at)));
        }
    }

    private static int days(int sent) {
        return sent == Integer.MAX_VALUE
                ? Times.INFINITE_DAYS
                : sent == Integer.MIN_VALUE ? -Times.INFINITE_DAYS : sent + EPOCH_DAYS;
    }

    private static long time(long sent) {
        if (sent == DAY_MICROS) {
            throw new ValueException("is not a time before 24:00");
        }
        return sent;
    }

    private static long micros(long sent) {
        if (sent == Long.MAX_VALUE || sent == Long.MIN_VALUE) {
            return sent > 0 ? Times.INFINITE_MICROS : -Times.INFINITE_MICROS;
        }
        if (sent >= Long.MAX_VALUE - EPOCH_DAYS * DAY_MICROS) {
            throw new ValueException("is too far from the present");
        }
        return sent + EPOCH_DAYS * DAY_MICROS;
    }

    private void decimal(DecimalVector vector, byte[] data, int at) {
        int groups = (short) SHORT.get(data, at);
        int weight = (short) SHORT.get(data, at + 2);
        int sign = (short) SHORT.get(data, at + 4);
        if (sign != 0 && sign != NEGATIVE) {
            throw new ValueException("is not a finite number");
        }
        int shift = vector.getScale() + NUMERIC_BASE_DIGITS * (weight + 1 - groups);
        if (groups * NUMERIC_BASE_DIGITS + Math.max(0, shift) <= LONG_DIGITS && shift > -NUMERIC_BASE_DIGITS) {
            long unscaled = 0;
            for (int group = 0; group < groups; group++) {
                unscaled = unscaled * NUMERIC_BASE + (short) SHORT.get(data, at + 8 + 2 * group);
            }
            for (int digit = 0; digit < shift; digit++) {
                unscaled *= 10;
            }
            unscaled /= shift < 0 ? POWERS_OF_TEN[-shift] : 1;
            vector.setSafe(row, sign == 0 ? unscaled : -unscaled);
            return;
        }
        BigInteger unscaled = BigInteger.ZERO;
        for (int group = 0; group < groups; group++) {
            unscaled = unscaled.multiply(BigInteger.valueOf(NUMERIC_BASE))
                    .add(BigInteger.valueOf((short) SHORT.get(data, at + 8 + 2 * group)));
        }
        vector.setSafe(
                row,
                new BigDecimal(sign == 0 ? unscaled : unscaled.negate(), vector.getScale() - shift)
                        .setScale(vector.getScale(), RoundingMode.UNNECESSARY));
    }

    /** Sized like the last batch, so that the vectors seldom grow. */
    private void allocate() {
        batch = Batch.allocate(allocator, columns);
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = batch.vector(column);
            if (vectors[column] instanceof BaseVariableWidthVector variable) {
                variable.setInitialCapacity(capacity, bytesPerValue[column]);
            } else {
                vectors[column].setInitialCapacity(capacity);
            }
            vectors[column].allocateNew();
        }
    }

    /** Hands on the rows that are waiting. */
    void flush() {
        Batch full = batch;
        if (full == null) {
            return;
        }
        full.finish(row);
        for (int column = 0; column < vectors.length; column++) {
            if (vectors[column] instanceof BaseVariableWidthVector variable) {
                bytesPerValue[column] = 1 + variable.getDensity();
            }
        }
        rowsDelivered.addAndGet(row);
        capacity = row;
        row = 0;
        bytes = 0;
        batch = null;
        output.accept(full);
    }

    @Override
    public void close() {
        if (batch != null) {
            batch.close();
        }
    }
}
