package io.cairn.connectors.load;

import io.cairn.core.CairnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.util.TransferPair;
import org.jspecify.annotations.Nullable;

/** Some rows, as one Arrow vector for each column. It holds memory outside the heap until its owner closes it. */
public final class Batch implements AutoCloseable {
    private final List<Column> columns;
    private final List<FieldVector> vectors;
    private final Storage[] storages;
    private int rows;
    private IntToLongFunction rowNumbers = row -> row + 1L;

    private Batch(List<Column> columns, List<FieldVector> vectors, int rows) {
        this.columns = List.copyOf(columns);
        this.vectors = List.copyOf(vectors);
        this.storages = columns.stream().map(Column::storage).toArray(Storage[]::new);
        this.rows = rows;
    }

    /** An empty batch. Set each column's cells in order of row, then call {@link #finish}. A cell not set is null. */
    public static Batch allocate(BufferAllocator allocator, List<Column> columns) {
        return new Batch(
                columns,
                columns.stream()
                        .map(column -> Vectors.create(allocator, column))
                        .toList(),
                0);
    }

    /** Takes over filled vectors, which must be of the classes that {@link Storage} names. */
    public static Batch of(List<Column> columns, List<FieldVector> vectors, int rows) {
        return new Batch(columns, vectors, rows);
    }

    public List<Column> columns() {
        return columns;
    }

    public int rows() {
        return rows;
    }

    public FieldVector vector(int column) {
        return vectors.get(column);
    }

    public List<FieldVector> vectors() {
        return vectors;
    }

    /** The size of the values in memory. */
    public long bytes() {
        return vectors.stream().mapToLong(FieldVector::getBufferSize).sum();
    }

    public boolean isNull(int column, int row) {
        return vectors.get(column).isNull(row);
    }

    /** The cell as the Java class that its {@link Storage} names. */
    public @Nullable Object get(int column, int row) {
        try {
            return isNull(column, row) ? null : Vectors.get(vectors.get(column), storages[column], row);
        } catch (ValueException e) {
            throw failure(column, row, e);
        }
    }

    /** The cell as {@link Values#print} spells it. */
    public @Nullable String text(int column, int row) {
        Object value = get(column, row);
        return value == null ? null : Values.print(value);
    }

    /**
     * Stores a value, first converted by {@link Values#convert}; a string goes into a text vector unchecked.
     *
     * @throws CairnException naming the row and the column, if the value does not fit
     */
    public void set(int column, int row, @Nullable Object value) {
        if (value == null) {
            return;
        }
        try {
            boolean ready = storages[column] == Storage.TEXT && value instanceof String;
            Vectors.set(
                    vectors.get(column),
                    storages[column],
                    row,
                    ready ? value : Values.convert(value, columns.get(column).type()));
        } catch (ValueException e) {
            throw failure(column, row, e);
        }
    }

    /** Ends the setting of cells. */
    public void finish(int rowCount) {
        rows = rowCount;
        vectors.forEach(vector -> vector.setValueCount(rowCount));
    }

    /** The row's place, from 1, among all that the load read. */
    public long rowNumber(int row) {
        return rowNumbers.applyAsLong(row);
    }

    public IntToLongFunction rowNumbers() {
        return rowNumbers;
    }

    public void numberRows(IntToLongFunction numbers) {
        rowNumbers = numbers;
    }

    /** The error for a cell that cannot be carried. */
    public CairnException failure(int column, int row, ValueException problem) {
        return problem.at(rowNumber(row), columns.get(column).name());
    }

    /** A copy of some rows, which keep their numbers. */
    public Batch select(BufferAllocator allocator, int[] chosen) {
        Batch copy = allocate(allocator, columns);
        for (int column = 0; column < columns.size(); column++) {
            for (int row = 0; row < chosen.length; row++) {
                copy.vector(column).copyFromSafe(chosen[row], row, vector(column));
            }
        }
        copy.finish(chosen.length);
        IntToLongFunction numbers = rowNumbers;
        copy.numberRows(row -> numbers.applyAsLong(chosen[row]));
        return copy;
    }

    /** Moves the rows, without copying, to a new batch that outlives this one. */
    public Batch take() {
        List<FieldVector> moved = new ArrayList<>();
        for (FieldVector vector : vectors) {
            TransferPair pair = vector.getTransferPair(vector.getAllocator());
            pair.transfer();
            moved.add((FieldVector) pair.getTo());
        }
        Batch taken = new Batch(columns, moved, rows);
        taken.numberRows(rowNumbers);
        rows = 0;
        return taken;
    }

    @Override
    public void close() {
        vectors.forEach(FieldVector::close);
    }
}
