package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.iceberg.LakeFileIO;
import io.cairn.testing.TestPyIceberg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakehouseCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aDeepCrawlClassifiesProfilesAndFollowsViews() {
        TestPyIceberg.run(folder, """
                catalog.create_namespace(('sea', 'north'))
                rows = pa.table({'id': [1, 2, 9], 'c7': ['ann@example.com', 'bo@example.com', 'cy@example.com']})
                catalog.create_table('sea.north.crew', rows.schema).append(rows)
                catalog.create_table('sea.north.spare', rows.schema)
                """);
        try (JdbcCatalog catalog = new JdbcCatalog()) {
            catalog.initialize(
                    "default",
                    Map.of(
                            "uri",
                            "jdbc:sqlite:" + folder.resolve("catalog.db"),
                            "warehouse",
                            folder.toString(),
                            "jdbc.schema-version",
                            "V1",
                            "io-impl",
                            LakeFileIO.class.getName(),
                            "cairn.local-files",
                            "true"));
            createView(catalog, "by_trino", "trino", "select \"c7\" as contact from \"crew\"");
            createView(catalog, "by_spark", "spark", "select `C7` as contact from lake.SEA.north.crew");
        }
        Commands cairn = new Commands(folder);

        assertThat(cairn.run("crawl", "iceberg+file://" + folder, "--name", "lake", "--deep", "--schemas", "sea")
                        .succeeded()
                        .out())
                .contains("2 profiled");

        assertThat(cairn.run("show", "lake.sea.north.crew").succeeded().out())
                .contains("3 rows, exact", "pii.email", "snapshot history")
                .doesNotContain("example.com");
        assertThat(cairn.run("impact", "lake.sea.north.crew.c7").succeeded().out())
                .contains("by_trino", "by_spark");

        TestPyIceberg.run(folder, "catalog.drop_table('sea.north.spare')");
        assertThat(cairn.run("run", "lake").succeeded().out()).contains("1 retired");
    }

    private static void createView(JdbcCatalog catalog, String name, String dialect, String sql) {
        catalog.buildView(TableIdentifier.of("sea", name))
                .withSchema(new Schema(Types.NestedField.optional(1, "contact", Types.StringType.get())))
                .withDefaultCatalog("lake")
                .withDefaultNamespace(Namespace.of("sea", "north"))
                .withQuery(dialect, sql)
                .create();
    }

    @Test
    void loadsAndCrawlsMeetAtTheSameEntries() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("drop/in")).resolve("crew.csv"),
                "id;c7\n1;ann@example.com\n2;bo@example.com\n3;cy@example.com\n");
        Path resources = Files.writeString(folder.resolve("loads.yaml"), """
                name: lake
                version: v2alpha
                type: depot
                spec: {type: lakehouse, spec: {catalog: file, warehouse: HERE/lake}}
                ---
                name: inbound
                version: v1alpha
                type: cairn
                spec:
                  type: batch
                  compute: local
                  source: {address: "file://HERE/drop", options: {source_table: "in/*.csv", delimiter: ";"}}
                  sink: {address: "dataos://lake", options: {dest_table: sea.north.crew, incremental_strategy: replace}}
                ---
                name: outbound
                version: v1alpha
                type: cairn
                spec:
                  type: batch
                  compute: local
                  source: {address: "dataos://lake", options: {source_table: sea.north.crew}}
                  sink: {address: "file://HERE/drop", options: {dest_table: out/crew, incremental_strategy: append}}
                """.replace("HERE", folder.toString()));
        Commands cairn = new Commands(folder);
        cairn.run("crawl", "file://" + folder.resolve("drop"), "--name", "drop", "--deep")
                .succeeded();
        cairn.run("apply", "-f", resources.toString()).succeeded();

        cairn.run("run", "inbound").succeeded();
        cairn.run("run", "outbound").succeeded();

        assertThat(cairn.run("run", "drop").succeeded().out()).contains("0 added", "2 datasets");
        assertThat(cairn.run("crawl", "dataos://lake").succeeded().out()).contains("0 added", "1 dataset");
        assertThat(cairn.run("show", "drop.\"in/crew.csv\"").succeeded().out()).contains("pii.email", "3 rows, exact");
        assertThat(cairn.run("impact", "drop.\"in/crew.csv\".c7").succeeded().out())
                .contains("lake.sea.north.crew.c7", "drop.\"out/crew\".c7");
    }
}
