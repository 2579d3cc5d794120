package io.cairn.ingest;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import io.cairn.ingest.masks.Mask;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Turns a batch of the source's columns into one of the target's: hint, then mask, then the target's type. */
final class Projection {
    /**
     * How one column is made.
     *
     * @param input its place in the batches that arrive, or {@link #ABSENT}
     * @param source the type that the source declares, whatever a batch carries
     */
    record Output(
            Column column,
            int input,
            LogicalType source,
            @Nullable LogicalType hinted,
            @Nullable Mask mask) {
        static final int ABSENT = -1;

        static Output plain(Column column, int input) {
            return new Output(column, input, column.type(), null, null);
        }

        boolean isUnchanged() {
            return input != ABSENT && hinted == null && mask == null;
        }

        Object make(Object value) {
            Object typed = hinted == null ? value : Hints.apply(value, source, hinted);
            return Values.convert(mask == null ? typed : mask.apply(typed), column.type());
        }
    }

    private final List<Output> outputs;
    private final List<Column> columns;

    Projection(List<Output> outputs) {
        this.outputs = List.copyOf(outputs);
        this.columns = outputs.stream().map(Output::column).toList();
    }

    List<Output> outputs() {
        return outputs;
    }

    /** Moves the vectors that need no change out of the input, which must still be closed. */
    Batch apply(BufferAllocator allocator, Batch input) {
        Batch result = Batch.allocate(allocator, columns);
        try {
            result.numberRows(input.rowNumbers());
            for (int index = 0; index < outputs.size(); index++) {
                Output output = outputs.get(index);
                if (output.isUnchanged()
                        && Widening.sharesVector(
                                output.column().type(),
                                input.columns().get(output.input()).type())) {
                    input.vector(output.input())
                            .makeTransferPair(result.vector(index))
                            .transfer();
                } else if (output.input() != Output.ABSENT) {
                    convert(output, input, result, index);
                }
            }
            result.finish(input.rows());
            return result;
        } catch (RuntimeException e) {
            result.close();
            throw e;
        }
    }

    private static void convert(Output output, Batch input, Batch result, int column) {
        for (int row = 0; row < input.rows(); row++) {
            Object value = input.get(output.input(), row);
            try {
                result.set(column, row, value == null ? null : output.make(value));
            } catch (ValueException e) {
                throw input.failure(output.input(), row, e);
            }
        }
    }
}
