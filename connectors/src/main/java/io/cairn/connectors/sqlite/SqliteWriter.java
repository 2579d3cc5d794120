package io.cairn.connectors.sqlite;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.sqlload.ControlTable;
import io.cairn.connectors.sqlload.SqlWriter;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** Inserts through one prepared statement in one transaction, which is SQLite's bulk path. */
final class SqliteWriter extends SqlWriter {
    private final LoadFile file;
    private final String table;
    private final ControlTable control;

    SqliteWriter(LoadFile file, String table, Write write, ControlTable control, Optional<ControlTable.Row> row) {
        super(file.open(true), write, file.context(), control, row);
        this.file = file;
        this.table = table;
        this.control = control;
    }

    @Override
    protected String name(TableWrite part) {
        return quote(table + part.suffix());
    }

    @Override
    protected void prepare() throws SQLException {
        sql.connection().setAutoCommit(false);
        sql.execute(control.createSql("text", "text", "blob"));
    }

    @Override
    protected List<String> referringKeys(TableWrite part) throws SQLException {
        return sql.texts("""
                select '(' || group_concat(k."from", ', ') || ') of ' || t.name from sqlite_schema t, pragma_foreign_key_list(t.name) k
                where t.type = 'table' and k."table" = ?1 collate nocase and t.name <> ?1 collate nocase group by t.name, k.id""", table + part.suffix());
    }

    @Override
    protected void create(TableWrite part) throws SQLException {
        sql.execute("create table " + name(part) + " (" + definitions(part)
                + (getsKey(part) ? ", primary key (" + names(write.key()) + ")" : "") + ")");
    }

    /** SQLite cannot change a column's type, so the column is copied, and ends up last. */
    @Override
    protected void widen(TableWrite part, Column column) throws SQLException {
        String alter = "alter table " + name(part);
        sql.execute(alter + " add column _cairn_wider " + column.nativeType());
        sql.execute("update " + name(part) + " set _cairn_wider = " + quote(column.name()));
        sql.execute(alter + " drop column " + quote(column.name()));
        sql.execute(alter + " rename column _cairn_wider to " + quote(column.name()));
    }

    /** Its own way of asking scans a target with no index once for each row. */
    @Override
    protected String isNew(TableWrite main) {
        return "(" + names(write.key()) + ") not in (select " + names(write.key()) + " from " + name(main) + " where "
                + write.key().stream()
                        .map(column -> quote(column) + " is not null")
                        .collect(joining(" and ")) + ")";
    }

    @Override
    protected void insert(String destination, TableWrite part, Batch batch) throws SQLException {
        List<Column> columns = part.columns();
        try (PreparedStatement statement = sql.prepare("insert or abort into " + destination + " ("
                + names(Column.names(columns)) + ") values (?" + ", ?".repeat(columns.size() - 1) + ")")) {
            for (int row = 0; row < batch.rows(); row++) {
                for (int column = 0; column < columns.size(); column++) {
                    statement.setObject(column + 1, stored(batch, column, row));
                }
                try {
                    statement.executeUpdate();
                } catch (SQLException e) {
                    throw e.getErrorCode() == SQLiteErrorCode.SQLITE_CONSTRAINT.code
                            ? new SQLException("row " + batch.rowNumber(row) + ": " + LoadFile.cause(e))
                            : e;
                }
            }
        }
    }

    private static @Nullable Object stored(Batch batch, int column, int row) {
        Object value = batch.get(column, row);
        try {
            if (value instanceof Double number && number.isNaN()) {
                throw new ValueException("is not a number, which SQLite would turn into null");
            }
            if (value != null && batch.columns().get(column).type().kind() == Kind.DECIMAL) {
                return number(Values.decimal(value));
            }
        } catch (ValueException e) {
            throw batch.failure(column, row, e);
        }
        return value == null || value instanceof Number || value instanceof Boolean || value instanceof byte[]
                ? value
                : Values.print(value);
    }

    private static Object number(BigDecimal decimal) {
        boolean isWhole = decimal.stripTrailingZeros().scale() <= 0
                && decimal.toBigInteger().bitLength() < Long.SIZE;
        return Values.convert(decimal, LogicalType.of(isWhole ? Kind.INT64 : Kind.FLOAT64));
    }

    @Override
    protected CairnException explain(SQLException failure) {
        return file.explain(ErrorCode.TARGET_FAILED, failure);
    }

    @Override
    protected boolean leavesOutcomeOpen(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_IOERR.code;
    }

    /** After a commit the driver would at once lock the file again for a next transaction, and could fail to. */
    @Override
    protected void commitTransaction() throws SQLException {
        sql.connection().setAutoCommit(true);
    }
}
