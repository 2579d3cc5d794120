package io.cairn.connectors.sqlite;

import io.cairn.connectors.jdbc.CaseBlindTables;
import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sqlite.SQLiteErrorCode;

/** A file's tables and views, read by joining the list of them to SQLite's pragma functions. */
final class SqliteInventory {
    static final String SHADOW = "holds the data of a virtual table";

    private static final String USER_TABLES = "t.schema = 'main' and t.name not like 'sqlite\\_%' escape '\\'";

    /** A view or virtual table that cannot be compiled has no columns, and asking for them would fail the query. */
    static final String READABLE =
            "with readable as materialized (select name, type from pragma_table_list t where ncol > 0 and type <> 'shadow' and "
                    + USER_TABLES + ") ";

    private static final String TABLES = """
            select t.name, t.type, t.ncol, s.sql
            from pragma_table_list t join sqlite_schema s on s.name = t.name and s.type in ('table', 'view')
            where %s
            order by t.name
            """.formatted(USER_TABLES);

    /** A primary key with no index of its own is the row id, which is never null. */
    private static final String COLUMNS = READABLE + """
            select t.name, c.name, c.type, c.dflt_value,
                   c."notnull" or (c.pk and not exists (select 1 from pragma_index_list(t.name) where origin = 'pk'))
            from readable t, pragma_table_xinfo(t.name) c
            where c.hidden <> 1
            order by t.name, c.cid
            """;

    /** The first number in an index's statistics is its count of rows; a partial index has fewer than its table. */
    private static final String ESTIMATES = "select tbl, max(cast(stat as integer)) from sqlite_stat1 group by tbl";

    private final CaseBlindTables tables = new CaseBlindTables(List.of());
    private final List<String> shadows = new ArrayList<>();
    private final Map<String, CairnException> broken = new TreeMap<>();

    private SqliteInventory() {}

    static SqliteInventory read(Queries queries) throws SQLException {
        Map<String, Long> estimates = new HashMap<>();
        if (!queries.text("select count(*) from sqlite_schema where name = 'sqlite_stat1'")
                .equals("0")) {
            queries.forEach(ESTIMATES, row -> estimates.put(row.getString(1), row.getLong(2)));
        }
        SqliteInventory inventory = new SqliteInventory();
        queries.forEach(TABLES, row -> inventory.add(row, estimates, queries));
        queries.forEach(COLUMNS, row -> inventory.tables.addColumn(row.getString(1), column(row)));
        SqliteKeys.read(queries, inventory.tables);
        return inventory;
    }

    private void add(ResultSet row, Map<String, Long> estimates, Queries queries) throws SQLException {
        String name = row.getString("name");
        String type = row.getString("type");
        if (type.equals("shadow")) {
            shadows.add(name);
        } else if (row.getInt("ncol") > 0 || compile(name, queries)) {
            tables.add(name, type.equals("view") ? DatasetKind.VIEW : DatasetKind.TABLE)
                    .viewSql(type.equals("view") ? row.getString("sql") : null)
                    .estimatedRows(estimates.get(name));
        }
    }

    /** The table list stops compiling views at the first broken one, so those that it left are tried one by one. */
    private boolean compile(String table, Queries queries) throws SQLException {
        try {
            queries.list("select name from pragma_table_xinfo(?)", row -> row.getString(1), table);
            return true;
        } catch (SQLException e) {
            if (e.getErrorCode() != SQLiteErrorCode.SQLITE_ERROR.code) {
                throw e;
            }
            // The driver puts SQLite's own words in parentheses after a general text.
            String fault = DriverMessages.firstLine(e).replaceFirst("^[^(]*\\((.*)\\)$", "$1");
            broken.put(
                    table,
                    new CairnException(ErrorCode.SOURCE_FAILED, "SQLite cannot tell its columns: " + fault + ".", e));
            return false;
        }
    }

    private static ColumnDefinition column(ResultSet row) throws SQLException {
        String type = row.getString(3);
        return ColumnDefinition.of(row.getString(2), type, SqliteTypes.logical(type))
                .withDefaultValue(row.getString(4))
                .withNullable(!row.getBoolean(5));
    }

    void report(Listing listing) {
        listing.containers(List.of(), List.of());
        shadows.forEach(name -> listing.sink().skipped(List.of(name), SHADOW));
        broken.forEach((name, cause) -> {
            if (listing.admits(List.of(name))) {
                listing.sink().failed(List.of(name), cause);
            }
        });
        listing.allDatasets(List.of(), tables.build());
    }
}
