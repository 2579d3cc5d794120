package io.cairn.connectors.sqlite;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Folders;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.LoadWriter;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.sqlload.ControlTable;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A table in a SQLite file, which is made if need be. */
final class SqliteTarget implements LoadTarget {
    /** SQLite keeps a number with a fraction as a double. */
    private static final int DECIMAL_DIGITS = 15;

    private final LoadFile file;
    private final String table;
    private final ControlTable control;
    private final Optional<ControlTable.Row> row;

    SqliteTarget(Path path, TargetRequest request, LoadContext context) {
        this.file = new LoadFile(path, context);
        String typed = LoadFile.parseName(request.table());
        this.table = ask(typed, sql -> LoadFile.find(sql, typed).orElse(typed));
        this.control = new ControlTable(ControlTable.NAME, NameCase.INSENSITIVE.key(table), request.pipeline());
        this.row = ask(
                Optional.empty(),
                sql -> LoadFile.find(sql, ControlTable.NAME).isPresent() ? control.read(sql) : Optional.empty());
    }

    private <T> T ask(T withoutFile, Sql.Work<T> question) {
        if (Files.notExists(file.path())) {
            return withoutFile;
        }
        try (Sql sql = file.open(false)) {
            file.recover();
            return question.run(sql);
        } catch (SQLException e) {
            throw file.explain(ErrorCode.SOURCE_FAILED, e);
        }
    }

    @Override
    public List<String> path(String suffix) {
        return List.of(table + suffix);
    }

    @Override
    public Optional<List<Column>> columns(String suffix) {
        return Optional.of(ask(List.<Column>of(), sql -> LoadFile.describe(sql, table + suffix)))
                .filter(columns -> !columns.isEmpty());
    }

    /** A column declared JSON or UUID would turn text that looks like a number into one. */
    @Override
    public Column storedAs(Column column) {
        LogicalType type = column.type();
        return LoadFile.column(
                column.name(),
                switch (column.storage()) {
                    case BOOLEAN -> "BOOLEAN";
                    case INT8, INT16, INT32, INT64 -> "INTEGER";
                    case FLOAT32, FLOAT64 -> "REAL";
                    case DECIMAL ->
                        type.parameters().get(0) > DECIMAL_DIGITS
                                ? "TEXT"
                                : "DECIMAL(" + type.parameters().get(0) + "," + Storage.scale(type) + ")";
                    case TEXT -> type.kind() == Kind.DECIMAL && column.nativeType() != null ? "NUMERIC" : "TEXT";
                    case BINARY -> "BLOB";
                    case DATE -> "DATE";
                    case TIME -> "TIME";
                    case TIMESTAMP -> "TIMESTAMP";
                    case TIMESTAMP_TZ -> "TIMESTAMPTZ";
                });
    }

    /** A column is widened by making it anew, which would lose its constraints and break what mentions it. */
    @Override
    public boolean canWiden(String suffix, Column existing, Column wider) {
        return ask(
                false,
                sql -> sql.any(
                                "select 1 from pragma_table_xinfo(?) where name = ? and pk = 0 and not \"notnull\" and dflt_value is null",
                                table + suffix,
                                existing.name())
                        && !sql.any("""
                        select 1 from sqlite_schema where case when type = 'table'
                          then name = ?1 collate nocase and (sql like '%check%(%' or sql like '%unique%' or sql like '%references%' or sql like '% as %(%')
                          else instr(lower(sql), lower(?1)) and instr(lower(sql), lower(?2)) end""", table + suffix, existing.name()));
    }

    @Override
    public List<String> generatedColumns(String suffix) {
        return ask(
                List.of(), sql -> sql.texts("select name from pragma_table_xinfo(?) where hidden > 1", table + suffix));
    }

    @Override
    public long countRows() {
        return ask(0L, sql -> sql.number("select count(*) from " + TableNames.quote(table)));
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
        return new SqliteWriter(file, table, write, control, row).start();
    }

    @Override
    public void close() {}
}
