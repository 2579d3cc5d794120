package io.cairn.catalog.search;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Indexes changes in the background while the store is being written. See {@link SearchIndex#follow}. */
public final class Follower implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    /** Shorter than a search waits, so that a search beside a crawl is usually served a fresh commit. */
    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(2);

    private final IndexFolder folder;
    private final IndexFeed feed;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "search-indexer");

    private Follower(IndexFolder folder, IndexFeed feed) {
        this.folder = folder;
        this.feed = feed;
    }

    static Follower start(IndexFolder folder, IndexFeed feed) {
        Follower follower = new Follower(folder, feed);
        follower.thread.setDaemon(true);
        follower.thread.start();
        return follower;
    }

    private void run() {
        try {
            Optional<Indexer> opened = awaitWork();
            if (opened.isPresent()) {
                try (Indexer indexer = opened.get()) {
                    indexUntilClosed(indexer);
                }
            }
        } catch (IOException | InterruptedException | RuntimeException failure) {
            LoggerFactory.getLogger(Follower.class)
                    .debug("Background indexing stopped; closing does the rest and reports what lasts", failure);
        }
    }

    /** Takes the lock once the store differs from the index; empty if closing comes first. */
    private Optional<Indexer> awaitWork() throws IOException, InterruptedException {
        Checkpoint committed = folder.checkpoint();
        do {
            if (needsIndexing(committed)) {
                Optional<Indexer> indexer = folder.tryWrite(feed);
                if (indexer.isPresent()) {
                    return indexer;
                }
            }
        } while (!closesSoon());
        return Optional.empty();
    }

    private void indexUntilClosed(Indexer indexer) throws IOException, InterruptedException {
        long committedAt = System.nanoTime();
        do {
            indexer.advance();
            if (System.nanoTime() - committedAt >= COMMIT_INTERVAL.toNanos()) {
                indexer.commit();
                committedAt = System.nanoTime();
            }
        } while (!closesSoon());
        indexer.advance();
        indexer.commit();
    }

    private boolean needsIndexing(Checkpoint committed) {
        Checkpoint store = Checkpoint.of(feed);
        return store.position() > 0 && !committed.isAt(store);
    }

    private boolean closesSoon() throws InterruptedException {
        return closing.await(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Returns once every change made so far is committed and the lock is free. An interrupted caller does not wait;
     * the next search makes up for it.
     *
     * @throws CairnException if the index cannot be written
     */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
            if (needsIndexing(folder.checkpoint())) {
                new CatchUp(folder, feed).fully();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } catch (IOException failure) {
            throw folder.failure(failure);
        }
    }
}
