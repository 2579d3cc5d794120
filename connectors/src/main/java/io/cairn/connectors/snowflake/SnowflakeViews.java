package io.cairn.connectors.snowflake;

import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.warehouse.ListedTable;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the SQL of views and dynamic tables. The information schema shows it to owners only, so SHOW is used. */
final class SnowflakeViews {
    static final String DYNAMIC_TABLE = "DYNAMIC TABLE";

    private final WarehouseClient client;
    private final String role;

    SnowflakeViews(WarehouseClient client, String role) {
        this.client = client;
        this.role = role;
    }

    void addSql(String database, Map<List<String>, ListedTable> tables, InventorySink sink) {
        Map<List<String>, ListedTable> views = new LinkedHashMap<>();
        Map<List<String>, ListedTable> dynamic = new LinkedHashMap<>();
        tables.values().stream()
                .filter(ListedTable::isView)
                .forEach(view -> (view.type().equals(DYNAMIC_TABLE) ? dynamic : views).put(view.path(), view));
        show("views", database, views);
        show("dynamic tables", database, dynamic);
        if (!views.isEmpty()) {
            readSecure(database, views, sink);
        }
        views.keySet()
                .forEach(path -> sink.notice(
                        path,
                        "The SQL of a secure view is hidden. Run GRANT DATABASE ROLE SNOWFLAKE.OBJECT_VIEWER TO ROLE "
                                + role + "; that does not help for a share."));
        dynamic.keySet()
                .forEach(path ->
                        sink.notice(path, "The SQL of a dynamic table is hidden. Grant the role MONITOR on it."));
    }

    private void show(String what, String database, Map<List<String>, ListedTable> lacking) {
        Set<String> schemas =
                lacking.values().stream().map(ListedTable::schema).collect(Collectors.toCollection(TreeSet::new));
        Show.inDatabase(
                client,
                what,
                database,
                schemas,
                row -> found(
                        lacking,
                        List.of(database, row.getString("schema_name"), row.getString("name")),
                        row.getString("text")));
    }

    private void readSecure(String database, Map<List<String>, ListedTable> lacking, InventorySink sink) {
        try {
            client.forEach(
                    "select table_schema, table_name, view_definition from snowflake.account_usage.views where deleted is null and is_secure = 'YES' and table_catalog = "
                            + client.dialect().literal(database),
                    row -> found(lacking, List.of(database, row.getString(1), row.getString(2)), row.getString(3)));
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            if (!e.isHidden()) {
                lacking.keySet()
                        .forEach(path -> sink.notice(path, "The SQL of a secure view is unknown. " + e.getMessage()));
                lacking.clear();
            }
        }
    }

    private static void found(Map<List<String>, ListedTable> lacking, List<String> path, @Nullable String sql) {
        ListedTable view = SnowflakeSchema.unlessEmpty(sql) == null ? null : lacking.remove(path);
        if (view != null) {
            view.definition().viewSql(sql);
        }
    }
}
