package io.cairn.connectors.files;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.duckdb.DuckDbTypes;
import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.staging.DuckDbArrow;
import io.cairn.connectors.staging.Staging;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Reads Parquet files through DuckDB. One that is not on this machine is fetched, and only as far as it is needed. */
final class ParquetReading implements AutoCloseable {
    private static final int USUAL_FOOTER_BYTES = 1 << 16;

    /** The first row group ends at {@code firstGroupEnd}. */
    record Footer(List<Column> columns, long rows, long firstGroupRows, long firstGroupEnd) {}

    private final FileStore store;
    private final LoadContext context;
    private final Staging staging;
    private final Map<FileStore.Entry, Footer> footers = new HashMap<>();
    private int copies;

    ParquetReading(FileStore store, LoadContext context) {
        this.store = store;
        this.context = context;
        this.staging = Staging.open(context, store.local("").stream().toArray(Path[]::new));
    }

    Footer footer(FileSet.Part part) {
        return footers.computeIfAbsent(part.entry(), entry -> withFile(part, 0, this::readFooter));
    }

    private Footer readFooter(String file) throws SQLException {
        try (Statement statement = staging.connection().createStatement()) {
            List<Column> columns = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery("describe from " + scan(file))) {
                while (rows.next()) {
                    columns.add(Column.of(
                            rows.getString(1),
                            DuckDbTypes.column("", rows.getString(2)).type()));
                }
            }
            try (ResultSet row =
                    statement.executeQuery("select (select num_rows from parquet_file_metadata(" + file + ")),"
                            + " max(row_group_num_rows), max(greatest(data_page_offset, dictionary_page_offset) + total_compressed_size),"
                            + " (select min(name) from parquet_schema(" + file + ") where precision > 38)"
                            + " from parquet_metadata(" + file + ") where row_group_id = 0")) {
                row.next();
                if (row.getString(4) != null) {
                    throw new CairnException(
                            ErrorCode.NOT_SUPPORTED,
                            "The Parquet column '" + row.getString(4)
                                    + "' has more than 38 digits, which Cairn cannot read exactly.");
                }
                return new Footer(columns, row.getLong(1), row.getLong(2), row.getLong(3));
            }
        }
    }

    private static String scan(String file) {
        return "read_parquet(" + file + ", hive_partitioning = false)";
    }

    void read(FileSet.Part part, List<Column> columns, int pageRows, long limit, Consumer<Batch> output) {
        Footer footer = footer(part);
        Map<String, LogicalType> types =
                footer.columns().stream().collect(Collectors.toMap(Column::name, Column::type));
        List<Column> delivered = columns.stream()
                .map(column -> column.type().equals(types.getOrDefault(column.name(), column.type()))
                        ? column
                        : Column.text(column.name()))
                .toList();
        String select = delivered.stream()
                .map(column -> types.containsKey(column.name())
                        ? ParquetSql.select(TableNames.quote(column.name()), types.get(column.name()), column)
                        : "null::" + DuckDbArrow.sqlType(column))
                .collect(joining(", "));
        boolean firstGroupOnly = limit <= footer.firstGroupRows() && context.threads() == 1;
        withFile(part, firstGroupOnly ? footer.firstGroupEnd() : Long.MAX_VALUE, file -> {
            String sql = "select " + select + " from " + scan(file) + (limit < footer.rows() ? " limit " + limit : "");
            DuckDbArrow.query(staging.connection(), context, sql, delivered, pageRows, output);
            return footer;
        });
    }

    private interface Work {
        Footer run(String fileLiteral) throws SQLException;
    }

    /** DuckDB would take some characters of a path for a glob, so such a file is copied too. */
    private Footer withFile(FileSet.Part part, long headBytes, Work work) {
        boolean zipped = part.path().toLowerCase(Locale.ROOT).endsWith(".gz");
        Optional<Path> inPlace =
                store.local(part.entry().path()).filter(path -> !zipped && !Glob.isOne(path.toString()));
        Path copy = staging.folder().resolve("fetched" + copies++ + ".parquet");
        try {
            if (inPlace.isEmpty()) {
                fetch(part.entry(), copy, zipped, headBytes);
            }
            return work.run(Staging.literal(inPlace.orElse(copy).toString()));
        } catch (IOException e) {
            throw store.failure("read", part.path(), e);
        } catch (SQLException e) {
            context.cancellation().check();
            throw String.valueOf(e.getMessage()).startsWith("Out of Memory")
                    ? Staging.failure(e)
                    : new CairnException(
                            ErrorCode.INVALID_VALUE,
                            "The file " + store.describe(part.path())
                                    + " is not Parquet, is damaged, or cannot be opened.");
        } finally {
            copy.toFile().delete();
        }
    }

    /** Leaves a hole between the head and the footer. */
    private void fetch(FileStore.Entry entry, Path copy, boolean zipped, long headBytes) throws IOException {
        long size = entry.size();
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
            if (zipped || headBytes >= size - USUAL_FOOTER_BYTES) {
                try (InputStream content = store.open(entry.path(), 0)) {
                    transfer(zipped ? new GZIPInputStream(content) : content, file, Long.MAX_VALUE);
                }
                return;
            }
            fetchRange(entry, file, size - USUAL_FOOTER_BYTES, size);
            file.seek(size - 8);
            long footerStart = size - 8 - Integer.toUnsignedLong(Integer.reverseBytes(file.readInt()));
            fetchRange(entry, file, Math.max(0, footerStart), size - USUAL_FOOTER_BYTES);
            fetchRange(entry, file, 0, headBytes);
        }
    }

    private void fetchRange(FileStore.Entry entry, RandomAccessFile file, long from, long to) throws IOException {
        if (from < to) {
            try (InputStream content = store.open(entry.path(), from)) {
                file.seek(from);
                transfer(content, file, to - from);
            }
        }
    }

    private void transfer(InputStream content, RandomAccessFile file, long bytes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (long left = bytes, count = 1; count > 0; left -= count) {
            context.cancellation().check();
            count = content.readNBytes(buffer, 0, (int) Math.min(buffer.length, left));
            file.write(buffer, 0, (int) count);
        }
    }

    @Override
    public void close() {
        staging.close();
    }
}
