package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.load.Cancellation;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;

/** Describes the columns of tables and queries for loads. */
final class LoadColumns {
    /** Arrays of these have no faithful JSON, so they travel in the server's own text. */
    private static final Set<Kind> OPAQUE_ELEMENTS =
            Set.of(Kind.BINARY, Kind.JSON, Kind.INTERVAL, Kind.LIST, Kind.OTHER);

    private static final int FIRST_USER_OID = 10_000;
    private static final int LENGTH_WORD = 4;
    private static final int SCALE_MASK = 0x7FF;

    /**
     * A column as the server has it.
     *
     * @param isPortable whether its binary form means the same on every server
     */
    record Described(Column column, boolean isPortable) {}

    private final Sql sql;
    private final Types types;

    LoadColumns(Sql sql) throws SQLException {
        this.sql = sql;
        this.types = Types.read(new Queries(sql.connection(), 0));
    }

    /** Empty if there is no such table. */
    List<Described> ofTable(String quotedName) throws SQLException {
        return sql.list(
                """
                select attname, atttypid, atttypmod, format_type(atttypid, atttypmod), attnotnull from pg_attribute
                where attrelid = to_regclass(?) and attnum > 0 and not attisdropped order by attnum""",
                row -> describe(row.getString(1), row.getLong(2), row.getInt(3), row.getString(4), !row.getBoolean(5)),
                quotedName);
    }

    List<Described> ofQuery(String query) throws SQLException {
        String probe = Sql.MARK + "select * from " + Sql.subquery(query) + " q limit 0";
        if (sql.connection()
                        .unwrap(BaseConnection.class)
                        .getQueryExecutor()
                        .createSimpleQuery(probe)
                        .getSubqueries()
                != null) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "A query: source must be one SELECT statement.");
        }
        try (Statement statement = sql.connection().createStatement();
                Cancellation.Registration ignored = sql.cancellation().onCancel(statement::cancel)) {
            statement.setEscapeProcessing(false);
            PgResultSet rows = statement.executeQuery(probe).unwrap(PgResultSet.class);
            ResultSetMetaData metadata = rows.getMetaData();
            List<Described> columns = new ArrayList<>();
            for (int index = 1; index <= metadata.getColumnCount(); index++) {
                long oid = Integer.toUnsignedLong(rows.getColumnOID(index));
                int modifier =
                        modifier(rows.getColumnOID(index), metadata.getPrecision(index), metadata.getScale(index));
                columns.add(describe(
                        metadata.getColumnLabel(index),
                        oid,
                        modifier,
                        sql.texts("select format_type(?::oid, ?)", oid, modifier)
                                .get(0),
                        true));
            }
            return columns;
        }
    }

    /** The driver tells a result's type modifier only in parts. */
    private static int modifier(int oid, int precision, int scale) {
        return switch (oid) {
            case Oid.NUMERIC -> precision == 0 ? -1 : ((precision << Short.SIZE) | (scale & SCALE_MASK)) + LENGTH_WORD;
            case Oid.VARCHAR, Oid.BPCHAR ->
                precision == 0 || precision == Integer.MAX_VALUE ? -1 : precision + LENGTH_WORD;
            default -> -1;
        };
    }

    private Described describe(String name, long oid, int modifier, String nativeType, boolean nullable) {
        LogicalType type = types.resolve(oid, modifier).logical();
        boolean opaque = type.kind() == Kind.LIST
                && OPAQUE_ELEMENTS.contains(type.fields().get(0).type().kind());
        return new Described(
                new Column(name, opaque ? LogicalType.of(Kind.OTHER) : type, nullable, nativeType),
                oid < FIRST_USER_OID && !nativeType.matches("reg.*|money.*|aclitem.*|pg_.*"));
    }

    /** SQL for a column whose binary form is the one that {@link CopyDecoder} expects of its storage. */
    static String expression(Column column) {
        String name = TableNames.quote(column.name());
        return switch (column.type().kind()) {
            case INT64 -> name + "::int8";
            case UUID, JSON, INTERVAL -> name + "::text";
            case DECIMAL -> column.storage() == Storage.TEXT ? name + "::text" : name;
            case LIST ->
                "case when array_dims(" + name + ") ~ '\\[(?!1:)' then '' else to_json(" + name + ")::text end";
            case OTHER -> printed(name);
            default -> name;
        };
    }

    /** As the server prints it; a cast to text differs for some types. */
    static String printed(String name) {
        return "(case when num_nulls(" + name + ") = 0 then format('%s', " + name + ") end)";
    }
}
