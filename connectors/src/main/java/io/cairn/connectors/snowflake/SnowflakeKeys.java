package io.cairn.connectors.snowflake;

import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.warehouse.Keys;
import io.cairn.connectors.warehouse.ListedTable;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.schema.KeyDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a database's keys. SHOW cannot page them, so where it fills its limit each schema is asked by itself. */
final class SnowflakeKeys {
    private final WarehouseClient client;
    private final String database;
    private final InventorySink sink;
    private final Keys keys = new Keys();

    SnowflakeKeys(WarehouseClient client, String database, InventorySink sink) {
        this.client = client;
        this.database = database;
        this.sink = sink;
    }

    void addTo(Map<List<String>, ListedTable> tables) {
        List<String> schemas = tables.values().stream()
                .filter(table -> !table.isView())
                .map(ListedTable::schema)
                .distinct()
                .toList();
        for (KeyDefinition.Kind kind : KeyDefinition.Kind.values()) {
            if (schemas.size() == 1
                    || (!schemas.isEmpty()
                            && !read(kind, "database " + client.dialect().quote(database)))) {
                schemas.stream().map(schema -> List.of(database, schema)).forEach(path -> {
                    if (!read(kind, "schema " + client.dialect().path(path))) {
                        sink.notice(
                                path, "Snowflake lists only 10,000 key columns of a schema, so some keys are missing.");
                    }
                });
            }
        }
        keys.addTo(tables);
    }

    /** Returns whether the answer was whole. */
    private boolean read(KeyDefinition.Kind kind, String container) {
        String what =
                kind == KeyDefinition.Kind.FOREIGN ? "imported" : kind.name().toLowerCase(Locale.ROOT);
        try {
            return client.list("show " + what + " keys in " + container, row -> add(kind, row))
                            .size()
                    < Show.MOST_ROWS;
        } catch (WarehouseFailure e) {
            if (!e.isTooMuchData()) {
                throw e;
            }
            return false;
        }
    }

    private Keys.Key add(KeyDefinition.Kind kind, ResultSet row) throws SQLException {
        boolean foreign = kind == KeyDefinition.Kind.FOREIGN;
        String own = foreign ? "fk_" : "";
        Keys.Key key = new Keys.Key(
                path(row, own),
                kind,
                row.getString(foreign ? "fk_name" : "constraint_name"),
                foreign ? path(row, "pk_") : List.of());
        keys.add(
                key,
                row.getInt("key_sequence"),
                row.getString(own + "column_name"),
                foreign ? row.getString("pk_column_name") : null);
        return key;
    }

    private static List<String> path(ResultSet row, String prefix) throws SQLException {
        return List.of(
                row.getString(prefix + "database_name"),
                row.getString(prefix + "schema_name"),
                row.getString(prefix + "table_name"));
    }
}
