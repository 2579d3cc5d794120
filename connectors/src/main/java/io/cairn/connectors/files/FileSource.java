package io.cairn.connectors.files;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.SourceRequest;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files that a {@code source_table} selects, read in order of path. */
final class FileSource implements LoadSource {
    private final FileStore store;
    private final FileReading reading;
    private final List<FileSet> sets;
    private @Nullable List<Column> columns;

    FileSource(FileStore store, ReadOptions options, SourceRequest request, LoadContext context) {
        if (request.isQuery()) {
            throw new CairnException(
                    ErrorCode.NOT_SUPPORTED, "Files run no queries. Give a path or a glob in source_table.");
        }
        this.store = store;
        this.reading = new FileReading(store, options, context);
        this.sets =
                new FileSets(store, FileSource::completeIfAllowed).select(request.selector(), options.format() != null);
        if (sets.isEmpty()) {
            throw new CairnException(
                    ErrorCode.SOURCE_NOT_FOUND,
                    "No CSV, JSON Lines or Parquet file matches " + store.describe(request.selector())
                            + ". For files with other extensions, set format.");
        }
    }

    private static void completeIfAllowed(CommitLog log) {
        try {
            log.complete(step -> {});
        } catch (CairnException e) {
            // A reader that may not write reads the staged files where they lie.
        }
    }

    @Override
    public List<List<String>> paths() {
        return sets.stream().map(set -> List.of(set.path())).toList();
    }

    @Override
    public List<Column> columns() {
        if (columns == null) {
            columns = reading.describe(sets, Long.MAX_VALUE).columns();
        }
        return columns;
    }

    @Override
    public void read(Scan scan, Consumer<Batch> output) {
        AtomicLong left = new AtomicLong(scan.limit().orElse(Long.MAX_VALUE));
        List<FileSet.Part> parts =
                sets.stream().flatMap(set -> set.parts().stream()).toList();
        List<Column> ofParquet = reading.alikeIn(parts, scan.columns());
        for (FileSet.Part part : parts) {
            if (left.get() > 0 && !scan.columns().isEmpty()) {
                boolean parquet = reading.format(part).family() == Format.Family.PARQUET;
                reading.read(part, parquet ? ofParquet : scan.columns(), scan.pageRows(), left.get(), batch -> {
                    left.addAndGet(-batch.rows());
                    output.accept(batch);
                });
                requireUnchanged(part.entry());
            }
        }
    }

    /** The types were learnt from an earlier reading, and a file that is still being written may end in half a row. */
    private void requireUnchanged(FileStore.Entry read) {
        if (store.find(read.path()).filter(now -> !now.equals(read)).isPresent()) {
            throw new CairnException(
                    ErrorCode.SOURCE_FAILED,
                    "The file " + store.describe(read.path())
                            + " changed while it was read. Run again once it is complete.");
        }
    }

    @Override
    public void close() {
        reading.close();
        store.close();
    }
}
