package io.cairn.connectors.databricks;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A workspace's own metastore, which has no information schema. Each schema is described by one command. */
record HiveMetastore(WarehouseClient client, String catalog, Listing listing) {
    static boolean is(String catalog) {
        return catalog.equals("hive_metastore") || catalog.equals("spark_catalog");
    }

    void read() {
        List<ContainerDefinition> schemas = client.list(
                "show schemas in " + client.dialect().quote(catalog),
                row -> ContainerDefinition.of(ContainerKind.SCHEMA, row.getString(1)));
        for (ContainerDefinition schema : listing.containers(List.of(catalog), schemas)) {
            List<String> path = List.of(catalog, schema.name());
            attempt(path, () -> {
                describe(path).forEach(table -> report(Listing.child(path, table.name()), table));
                listing.sink().datasetsListed(path);
            });
        }
    }

    /** One broken table fails the command for its whole schema. Then only the names are taken. */
    private List<TableDescription> describe(List<String> schema) {
        List<TableDescription> tables = new ArrayList<>();
        try {
            TableDescription.ofSchema(client, catalog, schema.get(1), tables::add);
            return tables;
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            return client.list(
                    "show tables in " + client.dialect().path(schema),
                    row -> new TableDescription(row.getString("tableName"), Map.of(), List.of()));
        }
    }

    /** The metastore has no columns for some Delta tables, which keep them in their own log. */
    private void report(List<String> path, TableDescription table) {
        if (listing.admits(path)) {
            attempt(
                    path,
                    () -> listing.sink()
                            .dataset((table.columns().isEmpty() ? TableDescription.ofTable(client, path) : table)
                                    .definition(path)));
        }
    }

    private void attempt(List<String> path, Runnable work) {
        try {
            work.run();
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            listing.sink().failed(path, e);
        }
    }
}
