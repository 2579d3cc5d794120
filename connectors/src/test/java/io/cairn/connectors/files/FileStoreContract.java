package io.cairn.connectors.files;

import static io.cairn.connectors.load.Strategy.APPEND;
import static io.cairn.connectors.load.Strategy.MERGE;
import static io.cairn.connectors.load.Strategy.REPLACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.Connectors;
import io.cairn.connectors.DirectLoad;
import io.cairn.connectors.DirectLoad.Rows;
import io.cairn.connectors.Inspected;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.contents.SummarizedContents.ColumnSummary;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a local folder and a bucket must both do. */
abstract class FileStoreContract {
    @TempDir
    Path folder;

    String address;
    DirectLoad load;
    FileStore store;

    abstract String newAddress() throws IOException;

    @BeforeEach
    void open() throws IOException {
        address = newAddress();
        load = new DirectLoad(address, folder.resolve("work"));
        store = ((FileStoreConnector) Connectors.builtIn().forAddress(Address.parse(address)))
                .store(Address.parse(address));
    }

    @AfterEach
    void close() {
        load.close();
        store.close();
    }

    void put(String path, String text) {
        assertThat(store.create(path, text.getBytes(UTF_8))).isTrue();
    }

    static Rows readings(String... lines) {
        return Rows.of("id int64; label string", lines);
    }

    private List<String> filesIn(String table) {
        return store.list(table).stream().map(FileStore.Entry::path).toList();
    }

    @Test
    void onlyOneWriterCanCreateAFile() {
        put("a/b.manifest", "first");

        assertThat(store.create("a/b.manifest", new byte[1])).isFalse();
        assertThat(store.read("a/b.manifest")).asString(UTF_8).isEqualTo("first");
    }

    @Test
    void aCrawlListsFilesAndCairnsFoldersAndABrokenFileStopsNothing() {
        put("in/2031/crew list.csv", "id,mail\n1,ann@example.com\n9,\n");
        put("in/broken.parquet", "not at all");
        put("in/notes.docx", "x");
        put("in/.hidden.csv", "x");
        load.options = load.options.withFileRows(1);
        load.write(
                "out/buoys",
                REPLACE,
                readings("1|a", "2|b"),
                Rows.of("id int64; at struct<x:int32>", "1|{\"x\":1}").ofChild("__stops"));

        RecordedInventory inventory = RecordedInventory.of(address);

        assertThat(inventory.datasets)
                .containsOnlyKeys(List.of("in/2031/crew list.csv"), List.of("out/buoys"), List.of("out/buoys__stops"));
        assertThat(inventory.failed).containsOnlyKeys(List.of("in/broken.parquet"));
        assertThat(inventory.skipped).containsOnlyKeys(List.of("in/notes.docx"));
        assertThat(inventory.dataset("out/buoys"))
                .extracting(DatasetDefinition::kind, DatasetDefinition::estimatedRows)
                .containsExactly(DatasetKind.FILE, 2L);
        assertThat(inventory.dataset("out/buoys__stops").columns().get(1).fields())
                .hasSize(1);
        assertThat(Inspected.of(address, "out/buoys").sample()).containsExactly(List.of("1", "a"), List.of("2", "b"));
        assertThat(Inspected.of(address, "in/2031/crew list.csv").summary().columns())
                .containsEntry("id", new ColumnSummary(0L, 2L, "1", "9"))
                .containsEntry("mail", new ColumnSummary(1L, 1L, "ann@example.com", "ann@example.com"));
    }

    @Test
    void aLargeParquetFileIsDescribedAndSampled() throws SQLException {
        Path file = folder.resolve("large.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("copy (select range as id, md5(range::text) as hash from range(40000)) to '" + file
                    + "' (row_group_size 12288)");
        }
        store.put("x=[1]/large.parquet", file);

        Inspected large = Inspected.of(address, "x=[1]/large.parquet");

        assertThat(large.dataset().columns()).extracting(ColumnDefinition::name).containsExactly("id", "hash");
        assertThat(large.summary().rows())
                .isEqualTo(large.dataset().estimatedRows())
                .isEqualTo(40_000);
        assertThat(large.sample())
                .hasSize(100)
                .allSatisfy(row -> assertThat(row.get(1)).matches("\\p{XDigit}{32}"));
    }

    @Test
    void globsAndFoldersSelectFiles() {
        put("in/a.csv", "n\n1\n");
        put("in/b[1].csv", "n\n2\n");
        put("in/deep/c.csv", "n\n3\n");
        put("in/_temporary/d.csv", "n\n4\n");
        put("in/_SUCCESS", "");

        assertThat(load.rows("in/*.csv")).containsExactly("1", "2");
        assertThat(load.rows("in/b[1].csv")).containsExactly("2");
        assertThat(load.rows("**/{a,c}.cs?")).containsExactly("1", "3");
        assertThat(load.rows("in/")).containsExactly("1", "2", "3");
        assertThatThrownBy(() -> load.rows("in/*.parquet"))
                .hasFieldOrPropertyWithValue("code", ErrorCode.SOURCE_NOT_FOUND);
        assertThatThrownBy(() -> load.rows("in/../../x.csv")).hasMessageContaining("not under the address's folder");
        assertThatThrownBy(() -> load.write("/x.csv", REPLACE, readings()))
                .hasMessageContaining("not under the address's folder");
    }

    @Test
    void aMergeRewritesOnlyThePartsThatHoldItsKeys() {
        load.variables.put("LOADER_FILE_FORMAT", "csv");
        load.options = load.options.withFileRows(2);
        load.write("t", REPLACE, readings("1|007", "2|", "3|null", "4|d"));
        List<String> before = filesIn("t");

        load.write("t", MERGE, Rows.of("id int64", "4", "5"));

        assertThat(filesIn("t"))
                .contains(before.get(0))
                .doesNotContain(before.get(1))
                .allMatch(path -> path.endsWith(".csv"));
        assertThat(store.read(before.get(0))).asString(UTF_8).isEqualTo("id,label\n1,007\n2,\"\"\n");
        assertThat(load.rows("t/*.csv")).containsExactlyInAnyOrder("1|007", "2|", "3|null", "4|d", "5|null");
    }

    @Test
    void aFileFromElsewhereIsAppendedToAndAnEditedOneIsReadAfresh() {
        put("t.csv", "label;id\r\na;1\r\n");

        load.write("t.csv", APPEND, readings("2|b"));
        assertThat(store.read("t.csv")).asString(UTF_8).isEqualTo("label,id\na,1\nb,2\n");

        store.delete("t.csv");
        assertThat(load.sequence("t.csv")).isZero();
        put("t.csv", "other\ntrue\n");
        assertThat(load.table("t.csv")).containsExactly("other boolean", "true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest written", "old file deleted", "file moved"})
    void aCommitThatWasCutShortIsSeenWholeAndCompletedByTheNextReader(String step) {
        load.options = load.options.withFileRows(1);
        load.write("t", REPLACE, readings("1|old", "2|old"));
        load.at(step, () -> {
            throw new IllegalStateException("killed");
        });
        assertThatThrownBy(() -> load.write("t", REPLACE, readings("3|new", "4|new")))
                .hasMessage("killed");
        List<String> left = filesIn("t");

        assertThat(RecordedInventory.of(address).names()).containsExactly("t");
        assertThat(Inspected.of(address, "t").sample()).containsExactly(List.of("3", "new"), List.of("4", "new"));
        assertThat(filesIn("t")).as("after a crawl").isEqualTo(left);

        assertThat(load.rows("t/*.parquet")).containsExactly("3|new", "4|new");
        assertThat(filesIn("t")).hasSize(2).allMatch(path -> path.startsWith("t/part-000002"));
    }

    @Test
    void aLoadThatIsOvertakenAtTheLastMomentLeavesNothing() {
        load.at("files staged", () -> load.write("t.jsonl", APPEND, readings("1|first")));

        assertThatThrownBy(() -> load.write("t.jsonl", APPEND, readings("1|late")))
                .hasFieldOrPropertyWithValue("code", ErrorCode.TARGET_CHANGED);

        assertThat(store.read("t.jsonl")).asString(UTF_8).isEqualTo("{\"id\":1,\"label\":\"first\"}\n");
        assertThat(filesIn(".cairn/t.jsonl")).containsExactly(".cairn/t.jsonl/0000000001.manifest");
    }
}
