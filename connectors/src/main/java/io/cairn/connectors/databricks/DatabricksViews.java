package io.cairn.connectors.databricks;

import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.warehouse.ListedTable;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the SQL of a catalog's views. The information schema may show it to owners only; then each schema is asked. */
final class DatabricksViews {
    private final WarehouseClient client;
    private final String catalog;
    private final Map<List<String>, ListedTable> lacking = new LinkedHashMap<>();

    DatabricksViews(WarehouseClient client, String catalog, Map<List<String>, ListedTable> tables) {
        this.client = client;
        this.catalog = catalog;
        // A metric view is defined in YAML.
        tables.values().stream()
                .filter(table -> table.isView() && !table.type().equals("METRIC_VIEW"))
                .forEach(view -> lacking.put(view.path(), view));
    }

    void addSql(InventorySink sink) {
        if (!lacking.isEmpty()) {
            unlessRefused(() -> client.forEach(
                    "select table_schema, table_name, view_definition from system.information_schema.views where table_catalog = "
                            + client.dialect().literal(catalog) + " and table_schema in "
                            + client.dialect().literals(schemas()),
                    row -> found(row.getString(1), row.getString(2), row.getString(3))));
        }
        for (String schema : schemas()) {
            try {
                unlessRefused(() -> TableDescription.ofSchema(
                        client, catalog, schema, table -> found(schema, table.name(), table.viewText())));
            } catch (WarehouseFailure e) {
                e.rethrowIfFinal();
                describeEach(schema, sink);
            }
        }
        lacking.keySet()
                .forEach(path -> sink.notice(
                        path, "The SQL of a view is hidden. Grant the login USE SCHEMA, and SELECT on the view."));
    }

    /** One broken table fails the command for its whole schema. */
    private void describeEach(String schema, InventorySink sink) {
        for (List<String> path : lacking.keySet().stream()
                .filter(view -> view.get(1).equals(schema))
                .toList()) {
            try {
                unlessRefused(() -> found(
                        schema,
                        path.get(2),
                        TableDescription.ofTable(client, path).viewText()));
            } catch (WarehouseFailure e) {
                e.rethrowIfFinal();
                lacking.remove(path);
                sink.notice(path, "The SQL of a view is unknown. " + e.getMessage());
            }
        }
    }

    private List<String> schemas() {
        return lacking.values().stream().map(ListedTable::schema).distinct().toList();
    }

    private static void unlessRefused(Runnable query) {
        try {
            query.run();
        } catch (WarehouseFailure e) {
            if (!e.isHidden() && !e.isTooMuchData()) {
                throw e;
            }
        }
    }

    private void found(String schema, String name, @Nullable String sql) {
        ListedTable view = sql == null || sql.isBlank() ? null : lacking.remove(List.of(catalog, schema, name));
        if (view != null) {
            view.definition().viewSql(sql);
        }
    }
}
