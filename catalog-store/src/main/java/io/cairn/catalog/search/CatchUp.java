package io.cairn.catalog.search;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Brings the index's last commit up to the store, by writing it or by waiting for whoever has the lock. */
final class CatchUp {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final IndexFolder folder;
    private final IndexFeed feed;

    CatchUp(IndexFolder folder, IndexFeed feed) {
        this.folder = folder;
        this.feed = feed;
    }

    /** Whether the last commit came to hold every change made before this call. */
    boolean within(Duration patience) throws IOException {
        Checkpoint wanted = Checkpoint.of(feed);
        long deadline = System.nanoTime() + patience.toNanos();
        while (!isCommitted(wanted) && !tryWriting()) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            pause();
        }
        return true;
    }

    void fully() throws IOException {
        if (!within(LONGEST_WAIT)) {
            throw folder.failure(
                    "has been locked for " + LONGEST_WAIT.toMinutes()
                            + " minutes. Stop the other Cairn process that uses it, or try again later.",
                    null);
        }
    }

    /** Mends and updates the index, unless another writer has the lock. */
    boolean tryWriting() throws IOException {
        Optional<Indexer> opened = folder.tryWrite(feed);
        if (opened.isEmpty()) {
            return false;
        }
        try (Indexer indexer = opened.get()) {
            indexer.advance();
            indexer.commit();
        }
        return true;
    }

    private boolean isCommitted(Checkpoint wanted) throws IOException {
        Checkpoint committed = folder.checkpoint();
        // A later commit will do, unless it is ahead of the store too, as it is after a restore from a backup.
        return committed.isAt(wanted) || (wanted.leadsTo(committed) && committed.leadsTo(Checkpoint.of(feed)));
    }

    private void pause() {
        try {
            Thread.sleep(POLL_INTERVAL.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw folder.failure("was still locked when the wait for it was interrupted.", interrupted);
        }
    }
}
