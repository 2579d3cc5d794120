package io.cairn.connectors.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Cancellation;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.SourceRequest;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.sqlload.ScanClauses;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or query in a SQLite file. Any cell may hold any type, so all but bytes are delivered as text, and the
 * engine holds them to the declared type or to a hint. Columns that declare none are typed by their values.
 */
final class SqliteSource implements LoadSource {
    private final LoadFile file;
    private final Sql sql;
    private final List<List<String>> paths;
    private final List<Column> columns;
    private final List<String> primaryKey;

    private SqliteSource(LoadFile file, Sql sql, SourceRequest request) throws SQLException {
        this.file = file;
        this.sql = sql;
        if (request.isQuery()) {
            // Every value lies between minus infinity and a blob.
            String everything = Sql.subquery(request.selector()
                    .replace(SourceRequest.NO_START, "(-9e999)")
                    .replace(SourceRequest.NO_END, "x'ff'"));
            this.paths = List.of();
            this.columns = inferred(describe(everything), everything);
            this.primaryKey = List.of();
        } else {
            String table = LoadFile.find(sql, LoadFile.parseName(request.selector()))
                    .orElseThrow(() -> new CairnException(
                            ErrorCode.SOURCE_NOT_FOUND,
                            "The file " + file.path() + " has no table " + request.selector()
                                    + ". Check source_table."));
            this.paths = List.of(List.of(table));
            this.columns = inferred(LoadFile.describe(sql, table), TableNames.quote(table));
            List<String> key = sql.texts("select name from pragma_table_xinfo(?) where pk > 0 order by pk", table);
            // In other columns, values that SQLite keeps apart can be one value of the column's type.
            this.primaryKey = columns.stream()
                            .filter(column -> key.contains(column.name()))
                            .allMatch(SqliteSource::comparesAsDeclared)
                    ? key
                    : List.of();
        }
    }

    static SqliteSource open(Path path, SourceRequest request, LoadContext context) {
        LoadFile file = new LoadFile(path, context);
        Sql sql = file.open(false);
        try {
            return new SqliteSource(file, sql, request);
        } catch (SQLException | RuntimeException e) {
            sql.close();
            throw e instanceof SQLException failure
                    ? file.explain(ErrorCode.SOURCE_FAILED, failure)
                    : (RuntimeException) e;
        }
    }

    private List<Column> describe(String relation) throws SQLException {
        try (PreparedStatement statement = sql.prepare("select * from " + relation + " limit 0");
                ResultSet rows = statement.executeQuery()) {
            ResultSetMetaData metadata = rows.getMetaData();
            List<Column> described = new ArrayList<>();
            for (int index = 1; index <= metadata.getColumnCount(); index++) {
                // With no row to go by, the driver calls an expression NUMERIC.
                described.add(LoadFile.column(
                        metadata.getColumnLabel(index),
                        metadata.getTableName(index).isEmpty() ? "" : metadata.getColumnTypeName(index)));
            }
            return described;
        }
    }

    private List<Column> inferred(List<Column> declared, String relation) throws SQLException {
        List<Column> untyped = declared.stream()
                .filter(column -> column.type().kind() == Kind.OTHER)
                .toList();
        if (untyped.isEmpty()) {
            return declared;
        }
        Map<String, String> classes = sql.list(
                        "select "
                                + untyped.stream()
                                        .map(column -> "group_concat(distinct nullif(typeof("
                                                + TableNames.quote(column.name()) + "), 'null'))")
                                        .collect(joining(", "))
                                + " from " + relation,
                        row -> {
                            Map<String, String> found = new HashMap<>();
                            for (int index = 0; index < untyped.size(); index++) {
                                found.put(untyped.get(index).name(), requireNonNullElse(row.getString(index + 1), ""));
                            }
                            return found;
                        })
                .get(0);
        return declared.stream()
                .map(column -> classes.containsKey(column.name())
                        ? column.withType(LogicalType.of(kindOf(classes.get(column.name()))))
                        : column)
                .toList();
    }

    private static Kind kindOf(String storageClasses) {
        return switch (storageClasses) {
            case "integer" -> Kind.INT64;
            case "real", "real,integer", "integer,real" -> Kind.FLOAT64;
            case "blob" -> Kind.BINARY;
            default -> Kind.STRING;
        };
    }

    private static boolean comparesAsDeclared(Column column) {
        return column.nativeType() != null
                && (column.type().kind() == Kind.INT64 || column.type().kind() == Kind.STRING);
    }

    @Override
    public List<List<String>> paths() {
        return paths;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<String> primaryKey() {
        return primaryKey;
    }

    @Override
    public boolean blocksWriters() {
        return true;
    }

    /** Times are compared as text here, and mostly written without a zone. */
    @Override
    public String literal(Object value) {
        return LoadSource.super.literal(value instanceof Instant instant ? Times.local(instant) : value);
    }

    @Override
    public void read(Scan scan, Consumer<Batch> output) {
        List<Column> carried = scan.columns().stream()
                .map(column -> column.storage() == Storage.BINARY ? column : Column.text(column.name()))
                .toList();
        // Dates are text in many spellings, which only the engine can compare.
        Scan.Range range =
                scan.range() != null && comparesAsDeclared(scan.range().cursor()) ? scan.range() : null;
        String query = "select "
                + carried.stream()
                        .map(column -> "q." + TableNames.quote(column.name()))
                        .collect(joining(", ")) + " from "
                + (scan.query() == null ? TableNames.quote(paths.get(0).get(0)) : Sql.subquery(scan.query())) + " q"
                + ScanClauses.of(
                        new Scan(carried, null, range, scan.limit(), scan.pageRows(), 1),
                        this,
                        cursor -> "q." + TableNames.quote(cursor.name()) + " collate binary");
        try (PreparedStatement statement = sql.prepare(query);
                Cancellation.Registration ignored = sql.cancellation().onCancel(statement::cancel);
                ResultSet rows = statement.executeQuery();
                BatchBuilder builder = new BatchBuilder(file.context().allocator(), carried, scan.pageRows(), output)) {
            while (rows.next()) {
                for (int index = 0; index < carried.size(); index++) {
                    builder.set(index, cell(rows, index, carried.get(index), builder.rowNumber()));
                }
                builder.endRow();
            }
            builder.flush();
        } catch (SQLException e) {
            throw file.explain(ErrorCode.SOURCE_FAILED, e);
        }
    }

    private static @Nullable Object cell(ResultSet rows, int index, Column column, long row) throws SQLException {
        if (column.storage() == Storage.BINARY) {
            return rows.getBytes(index + 1);
        }
        Object value = rows.getObject(index + 1);
        if (value instanceof byte[]) {
            throw new ValueException("is bytes, in a column of another type").at(row, column.name());
        }
        if (value instanceof String text
                && text.indexOf('\uFFFD') >= 0
                && !Arrays.equals(rows.getBytes(index + 1), text.getBytes(UTF_8))) {
            throw new ValueException("is not valid UTF-8").at(row, column.name());
        }
        return value == null ? null : value.toString();
    }

    @Override
    public void close() {
        sql.close();
    }
}
