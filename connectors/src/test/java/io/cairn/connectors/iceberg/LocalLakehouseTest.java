package io.cairn.connectors.iceberg;

import static io.cairn.connectors.iceberg.Lakes.READINGS;
import static io.cairn.connectors.iceberg.Lakes.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.Inspected;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.contents.SummarizedContents.ColumnSummary;
import io.cairn.connectors.files.StopSignal;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.testing.TestPyIceberg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalLakehouseTest {
    @TempDir
    Path folder;

    private String address;
    private Catalog catalog;

    @BeforeEach
    void create() {
        address = "iceberg+file://" + folder.resolve("my%20lake");
        catalog = Lakes.open(address);
    }

    @AfterEach
    void close() {
        Catalogs.close(catalog);
    }

    @Test
    void findsNestedNamespacesAndKeepsLookalikesApart() {
        List.of("sea.north.buoys", "sea.ships", "seaside.huts", "SEA.loud", "s_a.deep.odd")
                .forEach(name -> Lakes.create(catalog, name, READINGS));

        RecordedInventory inventory = RecordedInventory.of(address);

        assertThat(inventory.datasets.keySet().stream().map(Fqn::format))
                .containsExactlyInAnyOrder("sea.north.buoys", "sea.ships", "seaside.huts", "SEA.loud", "s_a.deep.odd");
        assertThat(inventory.listed).hasSize(6).isEqualTo(inventory.containers.keySet());
    }

    @Test
    void anIncludeTakesInnerNamespacesAndAnExcludeAppliesAtEachLevel() {
        List.of("sea.north.buoys", "sea.tmp.scraps", "land.farms")
                .forEach(name -> Lakes.create(catalog, name, READINGS));
        Scope scope = Scope.of(NameFilter.all(), NameFilter.of(List.of("sea"), List.of("tmp")), NameFilter.all());

        RecordedInventory inventory = new RecordedInventory().read(address, scope);

        assertThat(inventory.names()).containsExactly("buoys");
        assertThat(inventory.skipped).containsOnlyKeys(List.of("land"), List.of("sea", "tmp"));
    }

    @Test
    void describesKeysPartitionsPropertiesAndHistory() {
        Table table = Lakes.create(
                catalog,
                "sea.buoys",
                READINGS,
                "comment",
                "Moored",
                "owner",
                "ann",
                "team",
                "tides",
                "s3.secret-access-key",
                "x");
        Lakes.append(table, List.of(row(1L, "a"), row(2L, "b")));
        String id = RecordedInventory.of(address).dataset("buoys").nativeId();
        table.updateSchema()
                .renameColumn("label", "name")
                .addColumn("seen", Types.DateType.get(), "Last")
                .setIdentifierFields("id")
                .commit();
        table.updateSpec()
                .addField(Expressions.month("seen"))
                .addField(Expressions.bucket("id", 8))
                .commit();
        table.manageSnapshots()
                .createTag("audit", table.currentSnapshot().snapshotId())
                .commit();
        catalog.renameTable(TableIdentifier.of("sea", "buoys"), TableIdentifier.of("sea", "floats"));

        DatasetDefinition floats = RecordedInventory.of(address).dataset("floats");

        assertThat(floats)
                .extracting(
                        DatasetDefinition::nativeId,
                        DatasetDefinition::comment,
                        DatasetDefinition::owner,
                        DatasetDefinition::estimatedRows)
                .containsExactly(id, "Moored", "ann", 2L);
        assertThat(floats.columns())
                .extracting(
                        ColumnDefinition::name,
                        ColumnDefinition::nativeId,
                        ColumnDefinition::nullable,
                        ColumnDefinition::comment)
                .containsExactly(
                        tuple("id", "1", false, null),
                        tuple("name", "2", true, null),
                        tuple("seen", "3", true, "Last"));
        assertThat(floats.keys()).containsExactly(KeyDefinition.primary(null, List.of("id")));
        assertThat(floats.properties())
                .containsEntry("partitioned by", "month(seen), bucket[8](id)")
                .containsEntry("schema history", "schema 1: renamed label to name, added seen")
                .containsEntry("branches and tags", "tag audit")
                .containsEntry("team", "tides")
                .doesNotContainKey("s3.secret-access-key");
        assertThat(floats.properties().get("snapshot history")).endsWith("append, rows: 2");
    }

    @Test
    void figuresComeFromManifestsAlone() throws IOException {
        Table table = Lakes.create(catalog, "sea.buoys", READINGS);
        DataFile first = Lakes.append(table, List.of(row(2L, "b"), row(-1L, null)));
        table.updateSchema().addColumn("depth", Types.IntegerType.get()).commit();
        Lakes.append(table, List.of(row(9L, "z".repeat(40), 7)));
        Files.delete(Lakehouse.localPath(first.location()));
        SummarizedContents contents = new IcebergContents(
                Lakehouse.of(Address.parse(address)),
                table,
                RecordedInventory.of(address).dataset("buoys"),
                new StopSignal());

        assertThat(contents.summary(Duration.ofMinutes(1)))
                .isEqualTo(new SummarizedContents.Summary(
                        3,
                        true,
                        Map.of(
                                "id", new ColumnSummary(0L, null, "-1", "9"),
                                "label", new ColumnSummary(1L, null, "b", null),
                                "depth", new ColumnSummary(2L, null, "7", "7"))));
        assertThatThrownBy(() -> contents.sample(10, Duration.ofMinutes(1), row -> {}))
                .hasMessageContaining("is missing");
        assertThatThrownBy(() -> contents.summary(Duration.ZERO)).hasMessageContaining("time limit");
    }

    @Test
    void deletedRowsAreNotSampledAndMakeTheFiguresApproximate() throws IOException {
        Table table = Lakes.create(catalog, "sea.buoys", READINGS);
        DataFile file = Lakes.append(table, List.of(row(1L, "a"), row(2L, "b"), row(5L, "e"), row(9L, "i")));
        Lakes.deleteAt(table, file, 3);
        Lakes.deleteId(table, 5);

        Inspected buoys = Inspected.of(address, "buoys");

        assertThat(buoys.summary().exact()).isFalse();
        assertThat(buoys.sample()).containsExactly(List.of("1", "a"), List.of("2", "b"));
    }

    @Test
    void samplesAllOverFilesOfEveryFormat() {
        Table table = Lakes.create(catalog, "sea.buoys", READINGS);
        for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)) {
            Lakes.append(
                    table,
                    format,
                    LongStream.range(0, 1000)
                            .mapToObj(id -> row(id, format.name()))
                            .toList());
        }

        List<List<String>> sample = Inspected.of(address, "buoys").sample();

        assertThat(sample).hasSize(100).extracting(row -> row.get(1)).contains("PARQUET", "ORC", "AVRO");
        assertThat(sample).anyMatch(row -> Long.parseLong(row.get(0)) > 900);
    }

    @Test
    void brokenTablesStopNothing() throws IOException {
        Files.delete(metadataFile(Lakes.create(catalog, "sea.gone", READINGS)));
        Files.writeString(metadataFile(Lakes.create(catalog, "sea.garbled", READINGS)), "{\"format-version\": ");
        Lakes.create(catalog, "sea.sound", READINGS);

        RecordedInventory inventory = RecordedInventory.of(address);

        assertThat(inventory.names()).containsExactly("sound");
        assertThat(inventory.failed).containsOnlyKeys(List.of("sea", "gone"), List.of("sea", "garbled"));
    }

    private static Path metadataFile(Table table) {
        return Lakehouse.localPath(
                ((HasTableOperations) table).operations().current().metadataFileLocation());
    }

    @Test
    void aCrawlCreatesAndChangesNothing() throws IOException {
        Lakes.create(catalog, "sea.buoys", READINGS);
        byte[] before = Files.readAllBytes(folder.resolve("my lake/catalog.db"));
        Files.createFile(folder.resolve("catalog.db"));

        RecordedInventory.of(address);
        RecordedInventory.assertRefused(
                "iceberg+file://" + folder + "/absent", ErrorCode.SOURCE_NOT_FOUND, "no Iceberg catalog");
        RecordedInventory.assertRefused("iceberg+file://" + folder, ErrorCode.SOURCE_NOT_FOUND, "iceberg_tables");
        RecordedInventory.assertRefused(
                address + "?catalog_name=other", ErrorCode.SOURCE_NOT_FOUND, "catalog_name=default");

        assertThat(folder.resolve("my lake/catalog.db")).hasBinaryContent(before);
        assertThat(folder.resolve("absent")).doesNotExist();
        assertThat(folder.resolve("catalog.db")).isEmptyFile();
    }

    @Test
    void readsWhatPyicebergWrote() {
        TestPyIceberg.run(folder, """
                catalog.create_namespace(('sea', 'north'), {'comment': 'Cold'})
                rows = pa.table({
                    'port': ['Oban', 'Wick'],
                    'at': pa.array([datetime.datetime(2031, 2, 4, 6), None], pa.timestamp('us', 'UTC')),
                    'fee': pa.array([decimal.Decimal('1.50'), decimal.Decimal('-2.25')], pa.decimal128(9, 2)),
                    'crew': [[{'name': 'Ann', 'age': 41}], []],
                    'flags': pa.array([[('a', 1)], None], pa.map_(pa.string(), pa.int32()))})
                table = catalog.create_table('sea.north.calls', rows.schema)
                with table.update_spec() as spec:
                    spec.add_identity('port')
                table.append(rows)
                plain = pa.table({'n': [7]})
                pq.write_table(plain, folder + '/plain.parquet')
                catalog.create_table('sea.north.adopted', plain.schema).add_files([folder + '/plain.parquet'])
                """);
        String written = "iceberg+file://" + folder;

        Inspected calls = Inspected.of(written, "calls");

        assertThat(calls.dataset().columns())
                .extracting(column -> column.type().toString())
                .containsExactly(
                        "string",
                        "timestamp_tz(6)",
                        "decimal(9,2)",
                        "list<struct<name:string,age:int64>>",
                        "map<string,int32>");
        assertThat(calls.dataset().columns().get(3).fields())
                .extracting(ColumnDefinition::name)
                .containsExactly("name", "age");
        assertThat(calls.summary().columns())
                .containsEntry("fee", new ColumnSummary(0L, null, "-2.25", "1.50"))
                .containsEntry(
                        "at", new ColumnSummary(1L, null, "2031-02-04 06:00:00+00:00", "2031-02-04 06:00:00+00:00"));
        assertThat(calls.sample())
                .contains(List.of(
                        "Oban", "2031-02-04 06:00:00+00:00", "1.50", "[{\"name\":\"Ann\",\"age\":41}]", "{\"a\":1}"));
        assertThat(Inspected.of(written, "adopted").sample()).containsExactly(List.of("7"));
        assertThat(RecordedInventory.of(written)
                        .containers
                        .get(List.of("sea", "north"))
                        .comment())
                .isEqualTo("Cold");
    }
}
