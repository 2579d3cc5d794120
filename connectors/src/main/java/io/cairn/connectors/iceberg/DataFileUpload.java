package io.cairn.connectors.iceberg;

import io.cairn.connectors.files.LocalPaths;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;

/** Moves a finished Parquet file into a table's storage, and describes it for a manifest. */
final class DataFileUpload {
    /** File systems limit a name to 255 bytes, and a partition's folder is named after its values. */
    private static final int LONGEST_PARTITION_PATH = 240;

    private DataFileUpload() {}

    static DataFile publish(Table table, Path file, String name, @Nullable StructLike partition) {
        String location =
                partition == null || table.spec().partitionToPath(partition).length() > LONGEST_PARTITION_PATH
                        ? table.locationProvider().newDataLocation(name)
                        : table.locationProvider().newDataLocation(table.spec(), partition, name);
        try {
            ParquetMetadata footer = footer(file);
            DataFiles.Builder described = DataFiles.builder(table.spec())
                    .withPath(location)
                    .withFormat(FileFormat.PARQUET)
                    .withFileSizeInBytes(Files.size(file))
                    .withMetrics(ParquetUtil.footerMetrics(footer, Stream.empty(), MetricsConfig.forTable(table)))
                    .withSplitOffsets(ParquetUtil.getSplitOffsets(footer));
            move(file, table.io().newOutputFile(location));
            return (partition == null ? described : described.withPartition(partition)).build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Iceberg's own way would load Hadoop's configuration, which takes longer than writing many files. */
    private static ParquetMetadata footer(Path file) throws IOException {
        ParquetReadOptions options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            return reader.getFooter();
        }
    }

    private static void move(Path file, OutputFile target) throws IOException {
        if (LakeFileIO.isLocal(target.location())) {
            LocalPaths.moveDurably(file, Lakehouse.localPath(target.location()));
        } else {
            try (OutputStream stored = target.createOrOverwrite()) {
                Files.copy(file, stored);
            }
            Files.delete(file);
        }
    }

    static void deleteQuietly(Table table, String location) {
        try {
            table.io().deleteFile(location);
        } catch (RuntimeException e) {
            // It stays as an orphan, which no reader sees.
        }
    }
}
