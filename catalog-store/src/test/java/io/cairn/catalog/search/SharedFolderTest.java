package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.lucene.index.IndexWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SharedFolderTest extends SearchFixture {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void seesWhatAnotherIndexWroteWithoutWritingItAgain() {
        store.add("s.orders");
        assertThat(find("orders")).hasSize(1);

        try (SearchIndex other = SearchIndex.open(folder, store)) {
            store.add("s.orders_daily");
            other.catchUp();
        }

        assertThat(find("orders")).hasSize(2);
        assertThat(store.streamed()).isEqualTo(2);
    }

    @Test
    void servesTheLastCommitWhileAnotherWriterIsBusy() throws IOException {
        store.add("s.orders");
        index.catchUp();
        store.add("s.orders_daily");

        try (SearchIndex impatient = new SearchIndex(folder, store, Duration.ZERO)) {
            Indexer busy = takeLock();
            SearchResult during = impatient.search(SearchRequest.of("orders", 10));
            busy.close();
            SearchResult after = impatient.search(SearchRequest.of("orders", 10));

            assertThat(List.of(during, after))
                    .extracting(SearchResult::total, SearchResult::behind)
                    .containsExactly(tuple(1, true), tuple(2, false));
        }
    }

    @Test
    void neverServesTheCommitOfAnotherStore() throws IOException {
        store.add("s.orders");
        index.catchUp();

        try (Indexer unused = takeLock();
                SearchIndex other = new SearchIndex(folder, new MemoryFeed("another"), Duration.ZERO)) {
            assertThat(other.search(SearchRequest.of("orders", 10)))
                    .isEqualTo(new SearchResult(List.of(), 0, Map.of(), true));
        }
    }

    @Test
    void aCatchUpWaitsForTheLock() throws Exception {
        store.add("s.orders");
        Future<?> waiting;
        try (Indexer unused = takeLock()) {
            waiting = threads.submit(index::catchUp);
            assertThatThrownBy(() -> waiting.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        }

        waiting.get();

        assertThat(new IndexFolder(folder).checkpoint()).isEqualTo(Checkpoint.of(store));
    }

    @Test
    void everyWriterFindsItsOwnChangeAtOnce() throws Exception {
        Duration patience = Duration.ofMinutes(1);
        try (SearchIndex first = new SearchIndex(folder, store, patience);
                SearchIndex second = new SearchIndex(folder, store, patience)) {
            List<Callable<List<String>>> writers = new ArrayList<>();
            for (int number = 0; number < 24; number++) {
                SearchIndex own = number % 2 == 0 ? first : second;
                String name = "s.table_" + number;
                writers.add(() -> {
                    store.add(name);
                    return store.namesOf(own.search(SearchRequest.of(name, 1)).hits());
                });
            }

            List<Future<List<String>>> results = threads.invokeAll(writers);

            for (int number = 0; number < results.size(); number++) {
                assertThat(results.get(number).get()).containsExactly("s.table_" + number);
            }
        }
        assertThat(store.streamed()).isEqualTo(24);
    }

    @Test
    void aFollowerIndexesAndCommitsWhileTheStoreIsWritten() throws Exception {
        try (Follower unused = index.follow()) {
            addAndAwaitIndexing("s.first");
            assertThat(new IndexFolder(folder).tryWrite(store)).isEmpty();
            index.catchUp();
            assertThat(find("")).containsExactly("s.first");
            store.add("s.second");
        }

        assertThat(new IndexFolder(folder).checkpoint()).isEqualTo(Checkpoint.of(store));
        assertThat(store.streamed()).isEqualTo(2);
        takeLock().close();
    }

    @Test
    void aFollowerNeedsNoLockWhenNothingChanges() throws IOException {
        store.add("s.orders");
        index.catchUp();
        Path lock = folder.resolve(IndexWriter.WRITE_LOCK_NAME);
        Files.delete(lock);

        index.follow().close();

        assertThat(lock).doesNotExist();
    }

    @Test
    void aFollowerOutlivesTheDeletionOfItsFolder() throws Exception {
        try (Follower unused = index.follow()) {
            addAndAwaitIndexing("s.first");
            Files.move(folder, folder.resolveSibling("trash"));
            store.add("s.second");
        }

        assertThat(new IndexFolder(folder).checkpoint()).isEqualTo(Checkpoint.of(store));
        assertThat(find("")).containsExactly("s.first", "s.second");
    }

    private void addAndAwaitIndexing(String fqn) throws InterruptedException {
        Semaphore indexed = new Semaphore(0);
        store.afterEachDataset(indexed::release);
        store.add(fqn);
        indexed.acquire();
    }

    private Indexer takeLock() throws IOException {
        return new IndexFolder(folder).tryWrite(store).orElseThrow();
    }
}
