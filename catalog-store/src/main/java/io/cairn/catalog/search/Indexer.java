package io.cairn.catalog.search;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.IOUtils;

/** Holds the index's lock and applies the store's changes. Closing it drops whatever was not committed. */
final class Indexer implements Closeable {
    private final IndexWriter writer;
    private final IndexFeed feed;
    private final Documents documents = new Documents();
    private Checkpoint applied;

    Indexer(IndexWriter writer, IndexFeed feed) {
        this.writer = writer;
        this.feed = feed;
        Map<String, String> commitData = new HashMap<>();
        writer.getLiveCommitData().forEach(entry -> commitData.put(entry.getKey(), entry.getValue()));
        this.applied = Checkpoint.from(commitData);
    }

    /** Applies all that the store has now, starting afresh if the index does not come from this store's past. */
    void advance() throws IOException {
        Checkpoint target = Checkpoint.of(feed);
        if (applied.isAt(target)) {
            return;
        }
        long after = applied.position();
        if (!applied.leadsTo(target)) {
            writer.deleteAll();
            after = 0;
        }
        try {
            feed.changes(after, target.position(), this::replace, this::remove);
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        writer.setLiveCommitData(target.toCommitData().entrySet());
        applied = target;
    }

    void commit() throws IOException {
        if (writer.hasUncommittedChanges()) {
            // Flushing first runs the merges that are due, so that they are part of this commit.
            writer.flush();
            writer.commit();
        }
    }

    private void replace(IndexedDataset dataset) {
        try {
            writer.updateDocuments(Documents.blockOf(dataset.id()), documents.block(dataset));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void remove(long datasetId) {
        try {
            writer.deleteDocuments(Documents.blockOf(datasetId));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(writer, writer.getDirectory());
    }
}
