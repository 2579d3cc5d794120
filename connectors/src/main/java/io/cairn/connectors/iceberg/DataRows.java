package io.cairn.connectors.iceberg;

import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.util.PartitionUtil;

/** Reads the live rows of one data file, in Parquet, ORC or Avro. */
final class DataRows {
    private DataRows() {}

    /** The records start with the wanted columns, and may have more after them. Each is valid until the next is taken. */
    static CloseableIterable<Record> of(Table table, FileScanTask task, Schema wanted) {
        GenericDeleteFilter deletes = new GenericDeleteFilter(table.io(), task, table.schema(), wanted);
        ReadBuilder<Record, ?> reader = FormatModelRegistry.<Record, Object>readBuilder(
                        task.file().format(), Record.class, table.io().newInputFile(task.file()))
                .project(deletes.requiredSchema())
                .idToConstant(PartitionUtil.constantsMap(task, IdentityPartitionConverters::convertConstant))
                .split(task.start(), task.length())
                .filter(task.residual())
                .reuseContainers();
        // Files that were added from outside have no field ids.
        String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        if (mapping != null) {
            reader.withNameMapping(NameMappingParser.fromJson(mapping));
        }
        return deletes.filter(reader.build());
    }
}
