package io.cairn.catalog.search;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An index in a real folder over a store in memory. */
abstract class SearchFixture {
    final MemoryFeed store = new MemoryFeed("store");
    Path folder;
    SearchIndex index;

    @BeforeEach
    void openIndex(@TempDir Path temporary) {
        folder = temporary.resolve("index");
        index = SearchIndex.open(folder, store);
    }

    @AfterEach
    void closeIndex() {
        index.close();
    }

    SearchResult search(String text) {
        return index.search(SearchRequest.of(text, 100));
    }

    /** The FQNs of the hits, best first. */
    List<String> find(String text) {
        return store.namesOf(search(text).hits());
    }
}
