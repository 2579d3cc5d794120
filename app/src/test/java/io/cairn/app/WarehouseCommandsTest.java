package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Depots, loads and crawls of both warehouses, as a user runs them. */
class WarehouseCommandsTest {
    private static final String RESOURCES = """
            name: login
            version: v2alpha
            type: secret
            secret: {type: key-value, data: {username: crawler, password: %s}}
            ---
            name: snow
            version: v2alpha
            type: depot
            spec:
              type: snowflake
              spec: {url: "%s", account: test, database: sales, warehouse: SMALL}
              secrets: [{id: login, purpose: rw}]
            ---
            name: bricks
            version: v2alpha
            type: depot
            spec:
              type: databricks
              spec: {host: "%s", http_path: /sql/1.0/warehouses/w1, catalog: lake}
              secrets: [{id: login, purpose: rw}]
            """;

    private static final String LOAD = """
            ---
            name: %s
            version: v1alpha
            type: nilus
            spec:
              type: batch
              compute: local
              source: {address: "%s", options: {source_table: %s, primary_key: id}}
              sink: {address: "%s", options: {dest_table: raw.orders, incremental_strategy: merge, cluster_by: id}}
            """;

    @Test
    void loadsThroughBothDepotsAndMeetsTheSameTablesInACrawl(@TempDir Path folder) throws IOException {
        Commands cairn = new Commands(folder);
        String shop = cairn.sqlite(
                "create table orders (id integer, total real); insert into orders values (1, 9.5), (2, 0.1)");
        try (StandIn snowflake = new StandIn(Vendor.SNOWFLAKE);
                StandIn databricks = new StandIn(Vendor.DATABRICKS)) {
            snowflake.execute("create database sales");
            databricks.execute("create catalog lake");
            Path file = Files.writeString(
                    folder.resolve("loads.yaml"),
                    RESOURCES.formatted(StandIn.SECRET, snowflake.hostAndPort(), databricks.hostAndPort())
                            + LOAD.formatted("up", shop, "orders", "dataos://snow")
                            + LOAD.formatted("across", "dataos://snow", "raw.orders", "dataos://bricks"));
            cairn.run("apply", "-f", file.toString()).succeeded();
            cairn.run("run", "up").succeeded();
            cairn.run("run", "across").succeeded();
            cairn.run("crawl", "metadata+" + snowflake.address(), "--deep").succeeded();
            cairn.run("crawl", "dataos://bricks", "--deep").succeeded();

            assertThat(cairn.run("impact", "snow.SALES.RAW.ORDERS.TOTAL")
                            .succeeded()
                            .out())
                    .contains("bricks.lake.raw.orders");
            assertThat(cairn.run("show", "bricks.lake.raw.orders.total")
                            .succeeded()
                            .out())
                    .contains("9.5", "0.1");
            assertThat(cairn.run("show", "snow.SALES.RAW.ORDERS").succeeded().out())
                    .contains("clustered by")
                    .doesNotContain(StandIn.SECRET);
        }
    }
}
