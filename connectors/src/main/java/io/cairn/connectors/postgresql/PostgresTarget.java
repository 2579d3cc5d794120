package io.cairn.connectors.postgresql;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.load.Column;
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
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A table to load. Planning leaves no transaction open. */
final class PostgresTarget implements LoadTarget {
    private static final int MAX_NAME_BYTES = 63;
    private static final int MAX_VARCHAR = 10_485_760;
    private static final int MAX_NUMERIC_DIGITS = 1_000;
    private static final Set<Kind> ARRAY_ELEMENTS = EnumSet.complementOf(
            EnumSet.of(Kind.BINARY, Kind.JSON, Kind.INTERVAL, Kind.LIST, Kind.MAP, Kind.STRUCT, Kind.OTHER));
    /** Types made by users or extensions may be missing in the target, or mean something else there. */
    private static final String BUILT_IN_TYPES =
            "select format_type(oid, null) from pg_type where oid < 10000 and typtype <> 'p' and typname !~ '^_?(reg|pg_)'";

    private final LoadConnections connections;
    private final LoadContext context;
    private final Sql sql;
    private final LoadColumns described;
    private final Set<String> builtInTypes;
    private final String schema;
    private final String table;
    private final ControlTable control;
    private final Optional<ControlTable.Row> row;
    private final boolean stateHolds;

    private PostgresTarget(
            LoadConnections connections, Sql sql, List<String> name, String pipeline, LoadContext context)
            throws SQLException {
        this.connections = connections;
        this.context = context;
        this.sql = sql;
        connections.configure(sql);
        this.described = new LoadColumns(sql);
        this.builtInTypes = Set.copyOf(sql.texts(BUILT_IN_TYPES));
        this.table = TableNames.shorten(name.get(name.size() - 1), MAX_NAME_BYTES);
        this.schema = name.size() > 1
                ? TableNames.shorten(name.get(name.size() - 2), MAX_NAME_BYTES)
                : sql.texts("select coalesce(current_schema(), 'public')").get(0);
        this.control = new ControlTable(LoadConnections.quoted(List.of(schema, ControlTable.NAME)), table, pipeline);
        if (sql.any("select from pg_class where oid = to_regclass(?) and relkind not in ('r', 'p')", quoted(MAIN))) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    quoted(MAIN) + " is not a plain table, so it cannot be loaded. Change dest_table.");
        }
        this.row = exists(control.table()) ? control.read(sql) : Optional.empty();
        // A restored dump has new ids too, but also has the rows.
        this.stateHolds = row.isPresent()
                && exists(quoted(MAIN))
                && (row.get().tableId().equals(tableId()) || sql.any("select from " + quoted(MAIN) + " limit 1"));
        sql.connection().rollback();
    }

    static PostgresTarget open(Endpoint endpoint, TargetRequest request, LoadContext context) {
        List<String> name = LoadConnections.parseName(request.table());
        LoadConnections connections = new LoadConnections(endpoint, name, context.cancellation());
        Sql sql = connections.open();
        try {
            return new PostgresTarget(connections, sql, name, request.pipeline(), context);
        } catch (SQLException e) {
            sql.close();
            throw LoadFailures.writing(endpoint, e);
        } catch (RuntimeException e) {
            sql.close();
            throw e;
        }
    }

    boolean exists(String quotedName) throws SQLException {
        return sql.any("select where to_regclass(?) is not null", quotedName);
    }

    List<Column> describe(String suffix) throws SQLException {
        return described.ofTable(quoted(suffix)).stream()
                .map(LoadColumns.Described::column)
                .toList();
    }

    String tableId() throws SQLException {
        return sql.texts("select to_regclass(?)::oid", quoted(MAIN)).get(0);
    }

    String quoted(String suffix) {
        return LoadConnections.quoted(path(suffix));
    }

    private <T> T ask(PostgresSource.Work<T> question) {
        try {
            connections.configure(sql);
            T answer = question.run(sql);
            sql.connection().rollback();
            return answer;
        } catch (SQLException e) {
            throw LoadFailures.writing(connections.endpoint(), e);
        }
    }

    @Override
    public List<String> path(String suffix) {
        return List.of(connections.database(), schema, TableNames.shorten(table + suffix, MAX_NAME_BYTES));
    }

    @Override
    public Optional<List<Column>> columns(String suffix) {
        return ask(ignored -> exists(quoted(suffix)) ? Optional.of(describe(suffix)) : Optional.empty());
    }

    @Override
    public Column storedAs(Column column) {
        Column named = column.withName(TableNames.shorten(column.name(), MAX_NAME_BYTES));
        String nativeType = column.nativeType();
        return nativeType != null && builtInTypes.contains(nativeType.replaceFirst("\\([-\\d,]+\\)", ""))
                ? named
                : translate(named);
    }

    private static Column translate(Column column) {
        LogicalType type = column.type();
        List<Integer> sizes = type.parameters();
        int digits = Math.min(Storage.MICROSECOND_DIGITS, Storage.fractionDigits(type));
        return switch (type.kind()) {
            case BOOLEAN -> column.withNativeType("boolean");
            case INT8, INT16 -> typed(column, "smallint", Kind.INT16);
            case INT32 -> column.withNativeType("integer");
            case INT64 -> column.withNativeType("bigint");
            case FLOAT32 -> column.withNativeType("real");
            case FLOAT64 -> column.withNativeType("double precision");
            case DECIMAL ->
                sizes.isEmpty()
                                || sizes.get(0) > MAX_NUMERIC_DIGITS
                                || Storage.scale(type) < 0
                                || Storage.scale(type) > sizes.get(0)
                        ? typed(column, "numeric", Kind.DECIMAL)
                        : typed(
                                column,
                                "numeric(" + sizes.get(0) + "," + Storage.scale(type) + ")",
                                Kind.DECIMAL,
                                sizes.get(0),
                                Storage.scale(type));
            case STRING ->
                sizes.isEmpty() || sizes.get(0) < 1 || sizes.get(0) > MAX_VARCHAR
                        ? typed(column, "text", Kind.STRING)
                        : column.withNativeType("character varying(" + sizes.get(0) + ")");
            case BINARY -> typed(column, "bytea", Kind.BINARY);
            case UUID -> column.withNativeType("uuid");
            case DATE -> column.withNativeType("date");
            case TIME -> typed(column, "time" + precision(digits) + " without time zone", Kind.TIME, digits);
            case TIMESTAMP ->
                typed(column, "timestamp" + precision(digits) + " without time zone", Kind.TIMESTAMP, digits);
            case TIMESTAMP_TZ ->
                typed(column, "timestamp" + precision(digits) + " with time zone", Kind.TIMESTAMP_TZ, digits);
            case LIST -> list(column, type.fields().get(0).type());
            case JSON, MAP, STRUCT -> typed(column, "jsonb", Kind.JSON);
            case INTERVAL, OTHER -> typed(column, "text", Kind.STRING);
        };
    }

    private static Column list(Column column, LogicalType element) {
        if (!ARRAY_ELEMENTS.contains(element.kind())) {
            return typed(column, "jsonb", Kind.JSON);
        }
        Column stored = translate(column.withType(element));
        return column.withType(LogicalType.list(stored.type())).withNativeType(stored.nativeType() + "[]");
    }

    private static String precision(int digits) {
        return digits == Storage.MICROSECOND_DIGITS ? "" : "(" + digits + ")";
    }

    private static Column typed(Column column, String nativeType, Kind kind, Integer... parameters) {
        return column.withType(LogicalType.of(kind, parameters)).withNativeType(nativeType);
    }

    /** The server refuses while a view, rule, trigger, policy or generated column uses the column. */
    @Override
    public boolean canWiden(String suffix, Column existing, Column wider) {
        return builtInTypes.contains(
                        requireNonNullElse(existing.nativeType(), "").replaceFirst("\\([-\\d,]+\\)", ""))
                && !ask(ignored -> sql.any("""
                select from pg_depend join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
                where refclassid = 'pg_class'::regclass and refobjid = to_regclass(?) and attname = ?
                  and classid in ('pg_rewrite'::regclass, 'pg_trigger'::regclass, 'pg_policy'::regclass)""", quoted(suffix), existing.name()));
    }

    @Override
    public List<String> generatedColumns(String suffix) {
        return ask(ignored -> sql.texts(
                "select attname from pg_attribute where attrelid = to_regclass(?) and attgenerated <> ''",
                quoted(suffix)));
    }

    @Override
    public long countRows() {
        return ask(ignored -> sql.number("select count(*) from " + quoted(MAIN)));
    }

    @Override
    public Optional<SavedState> state() {
        return row.filter(known -> stateHolds).map(ControlTable.Row::state);
    }

    @Override
    public byte[] attachment() {
        return state().isPresent() ? ask(control::attachment) : new byte[0];
    }

    @Override
    public LoadWriter begin(Write write) {
        return new PostgresWriter(this, connections, sql, write, context, control, row).start();
    }

    @Override
    public void close() {
        sql.close();
    }
}
