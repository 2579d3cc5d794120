package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.StorageOptions;
import io.cairn.connectors.staging.Staging;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;

/** Compaction and snapshot expiry after a load. The load has committed, so their failures are warnings. */
record Maintenance(Destination destination, TableIdentifier name, Staging staging) {
    void run() {
        StorageOptions options = destination.write().options();
        if (options.compact()) {
            attempt("compact", this::compact);
        }
        Duration age = options.expireSnapshots();
        if (age != null) {
            attempt(
                    "expire the snapshots of",
                    table -> table.expireSnapshots()
                            .expireOlderThan(Instant.now().minus(age).toEpochMilli())
                            .commit());
        }
    }

    private void attempt(String verb, Consumer<Table> work) {
        try {
            work.accept(destination.catalog().loadTable(name));
        } catch (RuntimeException e) {
            String problem = e instanceof PinnedOperations.Conflict
                    ? "Could not " + verb + " " + name + ": another writer changed it."
                    : Failures.ofRows(destination.lakehouse(), verb + " " + name, e)
                            .getMessage();
            destination.context().warn(problem + " The load itself is committed.");
        }
        destination.context().step("table maintained");
    }

    /** In each partition, joins the files that have under half the rows of a full one, and applies delete files. */
    private void compact(Table live) {
        Table table = PinnedOperations.pin(live);
        StoredRows stored = new StoredRows(table, destination.context());
        List<FileScanTask> small = stored.files(Expressions.alwaysTrue(), List.of()).stream()
                .filter(file -> isSmall(file.file()) || !file.deletes().isEmpty())
                .collect(Collectors.groupingBy(
                        file -> file.spec().specId() + "/" + file.spec().partitionToPath(file.partition()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(files -> files.size() > 1 || !files.get(0).deletes().isEmpty())
                .flatMap(List::stream)
                .toList();
        if (small.isEmpty()) {
            return;
        }
        List<Column> columns = StoredTypes.columns(table.schema());
        try (DataFileWriter output = new DataFileWriter(table, columns, staging, destination);
                BatchBuilder rows = stored.builder(columns, output::write)) {
            RewriteFiles rewrite = table.newRewrite()
                    .validateFromSnapshot(table.currentSnapshot().snapshotId());
            for (FileScanTask file : small) {
                stored.read(file, columns, Long.MAX_VALUE, position -> rows);
                rewrite.deleteFile(file.file());
            }
            rows.flush();
            output.finish().forEach(rewrite::addFile);
            try {
                rewrite.commit();
            } catch (PinnedOperations.Conflict e) {
                output.discard();
                throw e;
            }
        }
    }

    private boolean isSmall(DataFile file) {
        return file.recordCount() * 2 < destination.write().options().fileRows() && file.fileSizeInBytes() < 64L << 20;
    }
}
