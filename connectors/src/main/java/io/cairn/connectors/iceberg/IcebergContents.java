package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.files.StopSignal;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/** One table as it was when it was opened: its figures from the manifests, and a sample from its data files. */
record IcebergContents(Lakehouse lakehouse, Table table, DatasetDefinition dataset, StopSignal stop)
        implements SummarizedContents {
    private static final int FILES_SAMPLED = 16;

    /** A file's rows are decoded to be passed over, so only this many from its start are drawn from. */
    private static final int ROWS_DRAWN_FROM = 20_000;

    @Override
    public Optional<String> version() {
        Snapshot snapshot = table.currentSnapshot();
        return Optional.of((snapshot == null ? 0 : snapshot.snapshotId()) + "/"
                + table.schema().schemaId());
    }

    @Override
    public Summary summary(Duration limit) {
        Runnable check = stop.within(limit);
        ManifestSummary summary = new ManifestSummary(table);
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().includeColumnStats().planFiles()) {
            for (FileScanTask task : tasks) {
                check.run();
                summary.add(task);
            }
            return summary.finish();
        } catch (IOException | RuntimeException e) {
            throw Failures.ofRows(lakehouse, "read the manifests", e);
        }
    }

    @Override
    public void sample(int count, Duration limit, Consumer<List<@Nullable String>> rows) {
        Runnable check = stop.within(limit);
        try {
            List<FileScanTask> files = chooseFiles(count, check);
            int left = count;
            for (int index = 0; index < files.size() && left > 0; index++) {
                left -= sample(files.get(index), Math.max(1, left / (files.size() - index)), check, rows);
            }
        } catch (IOException | RuntimeException e) {
            throw Failures.ofRows(lakehouse, "read a sample", e);
        }
    }

    /** The same files each time, enough to hold the rows; small ones first, so that larger ones make up for them. */
    private List<FileScanTask> chooseFiles(int rows, Runnable check) throws IOException {
        TreeSet<FileScanTask> chosen = new TreeSet<>(Comparator.comparingInt(
                        (FileScanTask task) -> task.file().location().hashCode())
                .thenComparing(task -> task.file().location()));
        long held = 0;
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                check.run();
                chosen.add(task);
                held += task.file().recordCount();
                while (chosen.size() > FILES_SAMPLED
                        && held - chosen.last().file().recordCount() >= rows) {
                    held -= requireNonNull(chosen.pollLast()).file().recordCount();
                }
            }
        }
        return chosen.stream()
                .sorted(Comparator.comparingLong(task -> task.file().recordCount()))
                .toList();
    }

    private int sample(FileScanTask task, int count, Runnable check, Consumer<List<@Nullable String>> rows)
            throws IOException {
        long step = Math.max(1, Math.min(task.file().recordCount(), ROWS_DRAWN_FROM) / count);
        int taken = 0;
        long position = 0;
        try (CloseableIterable<Record> records = DataRows.of(table, task, table.schema())) {
            for (Iterator<Record> next = records.iterator(); taken < count && next.hasNext(); ) {
                Record record = next.next();
                if (position++ % step == 0) {
                    check.run();
                    rows.accept(text(record));
                    taken++;
                }
            }
        }
        return taken;
    }

    private List<@Nullable String> text(Record record) {
        List<@Nullable String> row = new ArrayList<>();
        for (ColumnDefinition column : dataset.columns()) {
            Object value = record.getField(column.name());
            row.add(value == null ? null : ValueText.of(value));
        }
        return row;
    }
}
