package io.cairn.connectors.duckdb;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Folders;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.LoadWriter;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.sqlload.ControlTable;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.connectors.staging.DuckDbArrow;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.core.schema.LogicalType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** A table in a DuckDB file, which is made if need be. The file is open only while a question is being answered. */
final class DuckDbTarget implements LoadTarget {
    private static final Set<String> RESERVED_DATABASES = Set.of("main", "temp", "system");

    private final LoadFile file;
    private final LoadContext context;
    private final List<String> path;
    private final ControlTable control;
    private final Optional<ControlTable.Row> row;
    private final Map<String, Optional<List<Column>>> columns = new HashMap<>();

    DuckDbTarget(Path location, TargetRequest request, LoadContext context) {
        this.file = new LoadFile(location, context);
        this.context = context;
        List<String> name = LoadFile.parseName(request.table());
        String database = databaseName(location);
        List<String> typed = LoadFile.complete(database, name);
        if (!typed.get(0).equalsIgnoreCase(database)) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "The table is in the database '" + typed.get(0) + "', but the file holds '" + database + "'.");
        }
        List<String> fresh = List.of(database, typed.get(1), typed.get(2));
        this.path = ask(fresh, sql -> {
            Optional<List<String>> found = LoadFile.find(sql, name);
            List<String> schemas = sql.texts(
                    "select schema_name from duckdb_schemas() where database_name = current_database() and lower(schema_name) = lower(?)",
                    typed.get(1));
            return found.orElse(schemas.isEmpty() ? fresh : List.of(database, schemas.get(0), typed.get(2)));
        });
        List<String> controlPath = List.of(database, path.get(1), ControlTable.NAME);
        this.control = new ControlTable(
                LoadFile.quoted(controlPath), NameCase.INSENSITIVE.key(path.get(2)), request.pipeline());
        this.row = ask(
                Optional.empty(),
                sql -> LoadFile.find(sql, controlPath).isPresent() ? control.read(sql) : Optional.empty());
    }

    /** As DuckDB derives it from the file's name. */
    private static String databaseName(Path file) {
        String stem = Stream.of(file.getFileName().toString().split("\\.", -1))
                .filter(part -> !part.isEmpty())
                .findFirst()
                .orElse("");
        return RESERVED_DATABASES.contains(stem.toLowerCase(Locale.ROOT)) ? stem + "_db" : stem;
    }

    private <T> T ask(T withoutFile, Sql.Work<T> question) {
        if (Files.notExists(file.path())) {
            return withoutFile;
        }
        try (Sql sql = file.openForReading()) {
            return question.run(sql);
        } catch (SQLException e) {
            throw file.explain(ErrorCode.SOURCE_FAILED, e);
        }
    }

    @Override
    public List<String> path(String suffix) {
        return List.of(path.get(0), path.get(1), path.get(2) + suffix);
    }

    @Override
    public Optional<List<Column>> columns(String suffix) {
        return columns.computeIfAbsent(
                suffix,
                ignored -> ask(
                        Optional.empty(),
                        sql -> LoadFile.find(sql, path(suffix)).isPresent()
                                ? Optional.of(LoadFile.describe(sql, LoadFile.quoted(path(suffix))))
                                : Optional.empty()));
    }

    @Override
    public Column storedAs(Column column) {
        String nativeType = column.nativeType();
        // Text that is cast to a union always takes its text member.
        return LoadFile.column(
                column.name(),
                nativeType != null && !nativeType.contains("UNION(") ? nativeType : sqlType(column.type()));
    }

    private static String sqlType(LogicalType type) {
        return switch (type.kind()) {
            case UUID -> "UUID";
            case JSON, MAP, STRUCT -> "JSON";
            case LIST -> {
                String element = sqlType(type.fields().get(0).type());
                yield element.equals("JSON") || element.endsWith("]") ? "JSON" : element + "[]";
            }
            // TIMESTAMP_NS ends in the year 2262.
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> DuckDbArrow.sqlType(Column.of("", LogicalType.of(type.kind())));
            default -> DuckDbArrow.sqlType(Column.of("", type));
        };
    }

    /** DuckDB changes no column of a table that has an index, nor one that a constraint names. */
    @Override
    public boolean canWiden(String suffix, Column existing, Column wider) {
        return !ask(false, sql -> sql.any("""
                select 1 from duckdb_constraints() where schema_name = $1 and lower(table_name) = lower($2)
                  and constraint_type <> 'NOT NULL' and list_contains(constraint_column_names, $3)
                union all select 1 from duckdb_indexes() where schema_name = $1 and lower(table_name) = lower($2)""", path.get(1), path.get(2) + suffix, existing.name()));
    }

    @Override
    public List<String> generatedColumns(String suffix) {
        return ask(
                List.of(),
                sql -> sql.texts(
                        "select column_name from duckdb_columns() where schema_name = ? and lower(table_name) = lower(?) and is_generated",
                        path.get(1),
                        path.get(2) + suffix));
    }

    @Override
    public long countRows() {
        return ask(0L, sql -> sql.number("select count(*) from " + LoadFile.quoted(path)));
    }

    @Override
    public Optional<SavedState> state() {
        return row.filter(known -> columns(MAIN).isPresent()).map(ControlTable.Row::state);
    }

    @Override
    public byte[] attachment() {
        return state().isPresent() ? ask(new byte[0], control::attachment) : new byte[0];
    }

    @Override
    public LoadWriter begin(Write write) {
        Folders.createParent(file.path());
        return new DuckDbWriter(this, file, write, context, control, row).start();
    }

    @Override
    public void close() {}
}
