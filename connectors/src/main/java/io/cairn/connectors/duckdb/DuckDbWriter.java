package io.cairn.connectors.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.sqlload.ControlTable;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.connectors.sqlload.SqlWriter;
import io.cairn.connectors.staging.DuckDbArrow;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Inserts straight from Arrow. A new table gets no primary key, whose index would have to fit in memory. */
final class DuckDbWriter extends SqlWriter {
    private final DuckDbTarget target;
    private final LoadFile file;
    private final ControlTable control;
    private boolean closed;

    DuckDbWriter(
            DuckDbTarget target,
            LoadFile file,
            Write write,
            LoadContext context,
            ControlTable control,
            Optional<ControlTable.Row> row) {
        super(file.openForWriting(), write, context, control, row);
        this.target = target;
        this.file = file;
        this.control = control;
    }

    @Override
    protected String name(TableWrite table) {
        return LoadFile.quoted(target.path(table.suffix()));
    }

    @Override
    protected void prepare() throws SQLException {
        sql.connection().setAutoCommit(false);
        sql.execute("create schema if not exists "
                + LoadFile.quoted(target.path(LoadTarget.MAIN).subList(0, 2)));
        sql.execute(control.createSql("varchar", "varchar", "blob"));
    }

    @Override
    protected List<String> referringKeys(TableWrite table) throws SQLException {
        List<String> path = target.path(table.suffix());
        return sql.texts("""
                select constraint_name || ' of ' || table_name from duckdb_constraints()
                where constraint_type = 'FOREIGN KEY' and schema_name = $1 and lower(referenced_table) = lower($2) and lower(table_name) <> lower($2)""", path.get(1), path.get(2));
    }

    @Override
    protected void widen(TableWrite table, Column column) throws SQLException {
        sql.execute("alter table " + name(table) + " alter column " + quote(column.name()) + " type "
                + column.nativeType());
    }

    @Override
    protected void insert(String destination, TableWrite table, Batch batch) throws SQLException {
        List<Column> columns = table.columns();
        String values = IntStream.range(0, columns.size())
                .mapToObj(index -> value("c" + index, columns.get(index)))
                .collect(joining(", "));
        requireCastable(batch);
        DuckDbArrow.execute(
                sql.connection(),
                context,
                Sql.MARK + "insert into " + destination + " (" + names(Column.names(columns)) + ") select " + values
                        + " from " + DuckDbArrow.BATCHES,
                columns,
                List.of(batch));
    }

    /** Types such as enums and unsigned integers are narrower than the engine knows, and DuckDB's error names no row. */
    private void requireCastable(Batch batch) throws SQLException {
        for (int index = 0; index < batch.columns().size(); index++) {
            Column column = batch.columns().get(index);
            String type = requireNonNull(column.nativeType());
            if (type.equals(DuckDbArrow.sqlType(column))
                    || type.matches("JSON|UUID")
                    || !column.type().fields().isEmpty()) {
                continue;
            }
            DuckDbArrow.execute(
                    sql.connection(),
                    context,
                    "create or replace temporary table _cairn_refused as select min(place) filter (c0 is not null and try_cast(c0 as "
                            + type + ") is null) as place from (select c0, row_number() over () as place from "
                            + DuckDbArrow.BATCHES + ")",
                    List.of(column),
                    List.of(Batch.of(List.of(column), List.of(batch.vector(index)), batch.rows())));
            long place = sql.number("select coalesce(place, 0) from _cairn_refused");
            if (place > 0) {
                throw batch.failure(index, (int) place - 1, new ValueException("is not valid for its type"));
            }
        }
    }

    private static String value(String source, Column column) {
        if (column.type().kind() != Kind.LIST) {
            return column.type().fields().isEmpty() ? source : source + "::json";
        }
        return switch (column.type().fields().get(0).type().kind()) {
            // By way of JSON, numbers would pass through doubles.
            case DECIMAL, FLOAT32, FLOAT64 -> source;
            case BINARY -> "list_transform(" + source + "::json::varchar[], lambda x: from_base64(x))";
            default -> source + "::json";
        };
    }

    @Override
    protected CairnException explain(SQLException failure) {
        return file.explain(ErrorCode.TARGET_FAILED, failure);
    }

    @Override
    protected boolean leavesOutcomeOpen(SQLException failure) {
        return DriverMessages.firstLine(failure).matches("(?i).*(FATAL|IO) Error.*");
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            super.close();
            file.doneWriting();
        }
    }
}
