package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.staging.CarriedColumns;
import io.cairn.connectors.staging.IncomingKeys;
import io.cairn.core.CairnException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * Copy on write: writes stored files again, without the rows that a merge replaces and in the table's new types.
 *
 * @param columns all that the table will have
 */
record Rewrite(
        StoredRows stored,
        List<Column> columns,
        DataFileWriter output,
        @Nullable CarriedColumns carried) {
    /**
     * Returns the files that the output replaces.
     *
     * @param key empty to keep every row
     * @param everyFile whether files with no matching row are written again too
     */
    List<DataFile> run(@Nullable IncomingKeys incoming, List<String> key, boolean everyFile) {
        List<FileScanTask> files = stored.files(
                Expressions.alwaysTrue(),
                key.stream()
                        .filter(name -> stored.table().schema().asStruct().field(name) != null)
                        .toList());
        List<Column> keyColumns = key.stream()
                .map(name -> columns.get(Column.names(columns).indexOf(name)))
                .toList();
        Map<Integer, BitSet> matches = incoming == null || key.isEmpty()
                ? Map.of()
                : new KeyMatches(incoming, stored, files, keyColumns).find();
        List<DataFile> removed = new ArrayList<>();
        try (BatchBuilder kept = stored.builder(columns, output::write);
                BatchBuilder replaced = carried == null ? null : stored.builder(columns, carried::addReplaced)) {
            for (int index = 0; index < files.size(); index++) {
                FileScanTask file = files.get(index);
                BitSet matching = matches.getOrDefault(index, new BitSet());
                if (everyFile || !matching.isEmpty()) {
                    removed.add(file.file());
                    if (replaced != null || matching.cardinality() < file.file().recordCount()) {
                        stored.read(
                                file,
                                columns,
                                Long.MAX_VALUE,
                                position -> matching.get((int) position) ? replaced : kept);
                    }
                }
            }
            kept.flush();
            if (replaced != null) {
                replaced.flush();
            }
        } catch (CairnException e) {
            throw CarriedColumns.ofStoredRows(e);
        }
        if (carried != null) {
            carried.join(StoredRows.PAGE_ROWS, BatchBuilder.borrowing(output::write));
        }
        return removed;
    }
}
