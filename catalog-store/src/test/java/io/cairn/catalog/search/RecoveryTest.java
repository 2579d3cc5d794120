package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RecoveryTest extends SearchFixture {
    enum Damage {
        FOLDER_DELETED,
        DATA_DELETED,
        DATA_CUT_SHORT,
        DATA_BYTE_FLIPPED,
        COMMIT_DELETED,
        COMMIT_CUT_SHORT
    }

    @Test
    void openingTouchesNothing() {
        assertThat(folder).doesNotExist();
    }

    @Test
    void anEmptyStoreHasNoHits() {
        assertThat(search("")).isEqualTo(new SearchResult(List.of(), 0, Map.of(), false));
    }

    @Test
    void appliesOnlyWhatChanged() {
        store.table("s.kept").columns("old_column").save();
        store.table("s.gone").columns("gone_column").save();
        store.add("s.untouched");
        index.catchUp();

        store.table("s.kept").columns("new_column").save();
        store.remove("s.gone");
        reopenOn(store);

        assertThat(find("column")).containsExactly("s.kept.new_column");
        assertThat(find("")).containsExactly("s.kept", "s.untouched");
        assertThat(store.streamed()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void rebuildsAfterDamage(Damage damage) throws IOException {
        store.add("s.orders");
        index.catchUp();
        index.close();

        inflict(damage);
        reopenOn(store);

        assertThat(find("orders")).containsExactly("s.orders");
        assertThat(store.streamed()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void rebuildsAfterDamageWhileOpen(Damage damage) throws IOException {
        store.add("s.orders");
        index.catchUp();

        inflict(damage);
        store.add("s.orders_daily");

        assertThat(find("orders")).containsExactly("s.orders", "s.orders_daily");
    }

    @Test
    void rebuildsADeletedFolderThoughTheStoreIsUnchanged() throws IOException {
        store.add("s.orders");
        index.catchUp();

        inflict(Damage.FOLDER_DELETED);

        assertThat(find("orders")).containsExactly("s.orders");
        assertThat(folder).isDirectoryContaining("glob:**/segments_*");
    }

    @ParameterizedTest
    @CsvSource({"another, 2", "store, 1"})
    void rebuildsForAnotherStoreOrAnEarlierBackup(String storeId, int position) {
        store.add("s.first", "s.second");
        index.catchUp();
        MemoryFeed other = new MemoryFeed(storeId);
        IntStream.range(0, position).forEach(unused -> other.add("s.restored"));

        reopenOn(other);

        assertThat(search("").total()).isEqualTo(1);
        assertThat(search("restored").total()).isEqualTo(1);
    }

    @Test
    void rebuildsAnIndexInAnotherFormat() throws IOException {
        store.add("s.orders");
        try (Directory directory = FSDirectory.open(folder);
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            writer.setLiveCommitData(
                    Map.of("format", "0", "store", "store", "position", "1").entrySet());
        }

        assertThat(find("orders")).containsExactly("s.orders");
    }

    @Test
    void ignoresWhatAKilledWriterLeftBehind() throws IOException {
        store.add("s.orders");
        index.catchUp();
        for (String file : List.of("_1.cfs", "_1.si", "pending_segments_2", "notes.txt")) {
            Files.writeString(folder.resolve(file), "half");
        }
        store.add("s.orders_daily");

        assertThat(find("orders")).containsExactly("s.orders", "s.orders_daily");
        assertThat(store.streamed()).isEqualTo(2);
        assertThat(folder.resolve("notes.txt")).exists();
    }

    @Test
    void aFailingStoreCostsNeitherTheIndexNorTheLock() {
        store.add("s.orders");
        index.catchUp();
        store.add("s.orders_daily");
        CairnException failure = new CairnException(ErrorCode.STORE_FAILED, "The store is away.");
        store.afterEachDataset(() -> {
            throw failure;
        });

        assertThatThrownBy(index::catchUp).isSameAs(failure);

        store.afterEachDataset(() -> {});
        assertThat(find("orders")).containsExactly("s.orders", "s.orders_daily");
        assertThat(store.streamed()).isEqualTo(3);
    }

    @Test
    void namesAFolderThatCannotBeUsed() throws IOException {
        Files.writeString(folder, "a file");

        assertThatThrownBy(() -> search("orders"))
                .isInstanceOfSatisfying(
                        CairnException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.INDEX_FAILED))
                .hasMessageContaining(folder.toString());
    }

    private void reopenOn(IndexFeed feed) {
        index.close();
        index = SearchIndex.open(folder, feed);
    }

    private void inflict(Damage damage) throws IOException {
        Path data = folder.resolve("_0.cfs");
        Path commit = folder.resolve("segments_1");
        switch (damage) {
            case FOLDER_DELETED -> IOUtils.rm(folder);
            case DATA_DELETED -> Files.delete(data);
            case COMMIT_DELETED -> Files.delete(commit);
            case DATA_CUT_SHORT -> Files.write(data, new byte[10]);
            case COMMIT_CUT_SHORT -> Files.write(commit, new byte[10]);
            case DATA_BYTE_FLIPPED -> flipByteOf("orders", data);
        }
    }

    private static void flipByteOf(String term, Path file) throws IOException {
        byte[] content = Files.readAllBytes(file);
        content[new String(content, StandardCharsets.ISO_8859_1).indexOf(term)] ^= 1;
        Files.write(file, content);
    }
}
