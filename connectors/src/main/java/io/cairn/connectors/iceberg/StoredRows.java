package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Reads a table's live rows into batches, by column name. */
record StoredRows(Table table, LoadContext context) {
    static final int PAGE_ROWS = 50_000;

    /** The files of the current snapshot, oldest first. Their statistics are kept only for the columns named. */
    List<FileScanTask> files(Expression filter, List<String> statistics) {
        List<FileScanTask> files = new ArrayList<>();
        TableScan scan = table.newScan().filter(filter);
        try (CloseableIterable<FileScanTask> tasks =
                (statistics.isEmpty() ? scan : scan.includeColumnStats(statistics)).planFiles()) {
            tasks.forEach(files::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.sort(Comparator.comparing(
                        (FileScanTask task) -> requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                .thenComparing(task -> task.file().location()));
        return files;
    }

    /**
     * Sets the first cells of a builder's rows, converting each value exactly. A column that the table lacks stays null.
     *
     * @param destination given a row's place among the file's live rows, says where it goes; null leaves it out
     * @param limit the most rows to look at
     * @return how many were looked at
     */
    long read(FileScanTask file, List<Column> columns, long limit, LongFunction<@Nullable BatchBuilder> destination) {
        List<NestedField> fields = new ArrayList<>();
        int[] places = new int[columns.size()];
        for (int column = 0; column < places.length; column++) {
            NestedField field =
                    table.schema().asStruct().field(columns.get(column).name());
            places[column] = field == null ? -1 : fields.size();
            if (field != null) {
                fields.add(field);
            }
        }
        long position = 0;
        try (CloseableIterable<Record> records = DataRows.of(table, file, new Schema(fields))) {
            for (Iterator<Record> next = records.iterator(); position < limit && next.hasNext(); ) {
                context.cancellation().check();
                Record record = next.next();
                BatchBuilder rows = destination.apply(position++);
                if (rows != null) {
                    for (int column = 0; column < places.length; column++) {
                        Object value = places[column] < 0 ? null : record.get(places[column]);
                        rows.set(column, value == null ? null : ValueText.cell(value));
                    }
                    rows.endRow();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return position;
    }

    BatchBuilder builder(List<Column> columns, Consumer<Batch> borrower) {
        return new BatchBuilder(context.allocator(), columns, PAGE_ROWS, BatchBuilder.borrowing(borrower));
    }
}
