package io.cairn.connectors.iceberg;

import static io.cairn.connectors.iceberg.Lakes.READINGS;
import static io.cairn.connectors.iceberg.Lakes.row;
import static io.cairn.connectors.load.Strategy.APPEND;
import static io.cairn.connectors.load.Strategy.MERGE;
import static io.cairn.connectors.load.Strategy.REPLACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.DirectLoad;
import io.cairn.connectors.DirectLoad.Rows;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.load.PartitionRule;
import io.cairn.connectors.load.PartitionRule.Transform;
import io.cairn.connectors.load.StorageOptions;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TestPyIceberg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergLoadsTest {
    private static final String BUOYS = "sea.buoys";

    /** Stands for the death of the process: nothing catches it. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    @TempDir
    Path folder;

    private Catalog catalog;
    private DirectLoad load;

    @BeforeEach
    void open() {
        catalog = Lakes.open("iceberg+file://" + folder);
        load = new DirectLoad("iceberg+file://" + folder, folder.resolve("work"));
    }

    @AfterEach
    void close() {
        Catalogs.close(catalog);
        load.close();
    }

    private static Rows readings(String... lines) {
        return Rows.of("id int64; label string", lines);
    }

    private static Rows numbered(int count) {
        return readings(IntStream.range(0, count).mapToObj(id -> id + "|old").toArray(String[]::new));
    }

    private Table table() {
        return catalog.loadTable(TableIdentifier.parse(BUOYS));
    }

    private List<DataFile> files() throws IOException {
        try (CloseableIterable<FileScanTask> tasks =
                table().newScan().includeColumnStats().planFiles()) {
            return StreamSupport.stream(tasks.spliterator(), false)
                    .map(FileScanTask::file)
                    .toList();
        }
    }

    private void partitionBy(PartitionRule... rules) {
        load.options = load.options.withLayout(List.of(rules), List.of());
    }

    @Test
    void aLoadIsOneSnapshotOfFilesWithFullMetrics() throws IOException {
        load.options = load.options.withFileRows(10);

        load.write(BUOYS, REPLACE, numbered(25));

        assertThat(table().snapshots())
                .singleElement()
                .satisfies(snapshot -> assertThat(snapshot.summary()).containsEntry("cairn.sequence", "1"));
        assertThat(files()).extracting(DataFile::recordCount).containsExactly(10L, 10L, 5L);
        assertThat(files())
                .allSatisfy(file -> assertThat(List.of(
                                file.lowerBounds(), file.upperBounds(), file.nullValueCounts(), file.valueCounts()))
                        .allSatisfy(figures -> assertThat(figures).hasSize(2)));
    }

    @Test
    void aMergeOpensOnlyTheFilesThatMayHoldItsKeys() throws IOException {
        load.options = load.options.withFileRows(10);
        load.write(BUOYS, REPLACE, numbered(30));
        Path middle = Lakehouse.localPath(files().get(1).location());
        Path aside = Files.move(middle, folder.resolve("aside"));

        load.write(BUOYS, MERGE, readings("3|new", "29|new", "77|new"));

        Files.move(aside, middle);
        assertThat(table().currentSnapshot().summary())
                .containsEntry("deleted-data-files", "2")
                .containsEntry("total-delete-files", "0");
        assertThat(load.rows(BUOYS))
                .hasSize(31)
                .contains("3|new", "29|new", "77|new", "15|old")
                .doesNotContain("3|old");
    }

    @Test
    void aMergeHonoursDeleteFilesAndKeepsOtherWritersColumns() throws IOException {
        Table table = Lakes.create(catalog, BUOYS, READINGS);
        table.updateSchema().addColumn("note", Types.StringType.get()).commit();
        Lakes.deleteAt(
                table,
                Lakes.append(
                        table,
                        FileFormat.ORC,
                        List.of(row(1L, "a", "x"), row(2L, "b", "y"), row(3L, "c", "z"), row(4L, "d", "w"))),
                0);
        Lakes.deleteId(table, 4);

        load.write(BUOYS, MERGE, readings("2|new", "4|back"));

        assertThat(load.rows(BUOYS)).containsExactlyInAnyOrder("2|new|y", "3|c|z", "4|back|null");
        assertThatThrownBy(() -> load.write(BUOYS, APPEND, readings("5|e", "null|f")))
                .hasMessageContaining("Row 2, column 'id'");
        load.write(BUOYS, REPLACE, readings("1|only"));
        assertThat(load.rows(BUOYS)).containsExactly("1|only|null");
    }

    @Test
    void aMergeIsPlannedAgainWhenAnotherWriterCommitsFirst() {
        load.write(BUOYS, REPLACE, readings("1|a", "2|b"));
        load.at("manifests written", () -> Lakes.append(table(), List.of(row(3L, "theirs"), row(4L, "theirs"))));

        load.write(BUOYS, MERGE, readings("1|ours", "3|ours"));

        assertThat(load.rows(BUOYS)).containsExactlyInAnyOrder("1|ours", "2|b", "3|ours", "4|theirs");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatIsOvertakenAtTheLastMomentCommitsNothing(boolean exists) throws IOException {
        if (exists) {
            load.write(BUOYS, REPLACE, readings());
        }
        load.at("manifests written", () -> load.write(BUOYS, APPEND, readings("1|first")));

        assertThatThrownBy(() -> load.write(BUOYS, APPEND, readings("1|late")))
                .hasFieldOrPropertyWithValue("code", ErrorCode.TARGET_CHANGED);

        assertThat(load.rows(BUOYS)).containsExactly("1|first");
        try (Stream<Path> data = Files.list(folder.resolve("sea/buoys/data"))) {
            assertThat(data).hasSize(1);
        }
    }

    @Test
    void theStateOutlastsExpiryAndFollowsARollback() {
        load.write(BUOYS, APPEND, readings("1|a"));
        long first = table().currentSnapshot().snapshotId();
        load.write(BUOYS, APPEND, readings("2|b"));
        table().manageSnapshots().rollbackTo(first).commit();
        assertThat(load.sequence(BUOYS)).isEqualTo(1);

        load.write(BUOYS, APPEND, readings("2|b"));
        Lakes.append(table(), List.of(row(3L, "theirs")));
        table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        assertThat(table().snapshots()).hasSize(1);
        assertThat(load.sequence(BUOYS)).isEqualTo(2);
        assertThat(RecordedInventory.of("iceberg+file://" + folder)
                        .dataset("buoys")
                        .properties()
                        .toString())
                .doesNotContain("cairn.");
    }

    @Test
    void compactsAndExpiresWhenAsked() throws IOException {
        load.write(BUOYS, APPEND, readings("1|a"));
        load.write(BUOYS, APPEND, readings("2|b"));
        String oldest = files().get(0).location();
        load.options = new StorageOptions(100, List.of(), List.of(), null, null, null, "gzip", true, Duration.ZERO);

        load.write(BUOYS, APPEND, readings("3|c"));

        assertThat(load.warnings).isEmpty();
        assertThat(table().snapshots()).extracting(Snapshot::operation).containsExactly("replace");
        assertThat(((HasTableOperations) table()).operations().current().metadataFileLocation())
                .endsWith(".gz.metadata.json");
        assertThat(load.rows(BUOYS)).containsExactly("1|a", "2|b", "3|c");
        assertThat(load.sequence(BUOYS)).isEqualTo(3);
        assertThat(files()).hasSize(1);
        load.write(BUOYS, APPEND, readings("4|d"));
        assertThat(Lakehouse.localPath(oldest)).doesNotExist();
    }

    @Test
    void aLegalPromotionKeepsTheFilesAndAnyOtherRewritesThem() throws IOException {
        load.write(BUOYS, APPEND, Rows.of("id int64; kg int32; label string", "1|8|a"));
        String first = files().get(0).location();
        load.write(BUOYS, APPEND, Rows.of("id int64; kg int64; label string", "2|5000000000|b"));
        assertThat(files()).extracting(DataFile::location).contains(first);

        load.write(BUOYS, APPEND, Rows.of("id int64; kg decimal(21,2); label string", "3|8.25|c"));

        assertThat(table().snapshots()).hasSize(3);
        assertThat(load.table(BUOYS))
                .containsExactlyInAnyOrder(
                        "id int64; kg decimal(21,2); label string", "1|8.00|a", "2|5000000000.00|b", "3|8.25|c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void childrenOfALoadThatDiedAreRolledBackByTheNext(boolean exists) {
        if (exists) {
            load.write(
                    BUOYS,
                    APPEND,
                    readings("1|a"),
                    Rows.of("id int64; n int64", "1|7").ofChild("__n"));
        }
        load.at(
                "manifests written",
                () -> load.at("manifests written", () -> {
                    throw new Killed();
                }));
        assertThatThrownBy(() -> load.write(
                        BUOYS,
                        APPEND,
                        readings("2|b"),
                        Rows.of("id int64; n string", "2|x").ofChild("__n")))
                .isInstanceOf(Killed.class);
        assertThat(load.rows(BUOYS + "__n")).contains("2|x");

        load.write(BUOYS, APPEND, readings("2|b"));

        assertThat(load.rows(BUOYS + "__n")).isEqualTo(exists ? List.of("1|7") : List.of());
    }

    @Test
    void childrenOfALoadThatFailsAreRolledBackAtOnce() {
        Rows child = Rows.of("id int64; n int64", "1|7").ofChild("__n");
        load.write(BUOYS, APPEND, readings("1|a"), child);
        load.at(
                "child table committed",
                () -> table().updateSchema().renameColumn("label", "name").commit());

        assertThatThrownBy(() -> load.write(BUOYS, APPEND, readings("1|b"), child))
                .hasMessageContaining("had its schema");

        assertThat(load.rows(BUOYS + "__n")).containsExactly("1|7");
    }

    @Test
    void namesDoNotLeaveTheWarehouse() {
        load.write("sea.\"../../out\"", REPLACE, Rows.of("a int64; A int64; b.c string", "1|2|x"));

        assertThat(catalog.loadTable(TableIdentifier.of("sea", "../../out")).location())
                .isEqualTo("file://" + folder + "/sea/______out");
        assertThat(load.table("sea.\"../../out\"")).containsExactly("a int64; A int64; b.c string", "1|2|x");
    }

    @Test
    void partitionRulesAreCheckedAndMayChange() throws IOException {
        partitionBy(new PartitionRule("label", Transform.HOUR, "h", 0));
        assertThatThrownBy(() -> load.write(BUOYS, APPEND, readings("1|a")))
                .hasMessageContaining("cannot take the hour of 'label'");
        partitionBy(new PartitionRule("label", Transform.IDENTITY, "label", 0));
        load.write(BUOYS, APPEND, readings("1|a", "2|null", "3|a", "4|" + "long".repeat(100)));
        assertThat(files()).extracting(DataFile::recordCount).containsExactlyInAnyOrder(2L, 1L, 1L);

        partitionBy(new PartitionRule("id", Transform.BUCKET, "id", 2));
        load.write(BUOYS, MERGE, readings("1|b"));

        assertThat(TableHistory.partitioning(table().spec(), table().schema())).isEqualTo("bucket[2](id)");
        assertThat(load.rows(BUOYS)).hasSize(4).contains("1|b", "3|a");
    }

    @Test
    void pyicebergReadsAndPrunesWhatWeWrote() {
        partitionBy(
                new PartitionRule("at", Transform.DAY, "day", 0),
                new PartitionRule("id", Transform.BUCKET, "shard", 4));
        String columns =
                "id int64; at timestamp_tz; fee decimal(30,12); tag uuid; clock time; raw binary; crew list<struct<name:string,pay:decimal(22,2),badge:binary>>; flags map<int32,date>";
        String first =
                "1|1969-12-31 23:59:59.5+00:00|123456789012345678.000000000007|0b0e7c52-6f0c-4f0e-9d55-3c1f6a7b8c9d|06:00:00|AP8="
                        + "|[{\"name\":\"null\",\"pay\":12345678901234567890.01,\"badge\":\"AFw=\"},null]|{\"7\":\"2031-02-04\"}";
        load.write(BUOYS, REPLACE, Rows.of(columns, first, "2|2031-02-04 06:00:00", "3|null"));
        load.write(BUOYS, MERGE, Rows.of(columns, "2|2031-02-05 06:00:00"));

        String printed = TestPyIceberg.run(folder, """
                table = catalog.load_table('sea.buoys')
                assert catalog.list_namespaces() == [('sea',)] and catalog.list_tables('sea') == [('sea', 'buoys')]
                assert table.scan().to_arrow().num_rows == 3
                assert len(list(table.scan(row_filter='id = 1').plan_files())) == 1
                assert table.scan(row_filter="at >= '2031-02-05T00:00:00+00:00'").to_arrow()['id'].to_pylist() == [2]
                for value in table.scan(row_filter='id = 1').to_arrow().to_pylist()[0].values():
                    print(value)
                """);

        assertThat(load.rows(BUOYS)).contains(first);
        assertThat(printed).isEqualTo("""
                1
                1969-12-31 23:59:59.500000+00:00
                123456789012345678.000000000007
                0b0e7c52-6f0c-4f0e-9d55-3c1f6a7b8c9d
                06:00:00
                b'\\x00\\xff'
                [{'name': 'null', 'pay': Decimal('12345678901234567890.01'), 'badge': b'\\x00\\\\'}, None]
                [(7, datetime.date(2031, 2, 4))]
                """);
    }
}
