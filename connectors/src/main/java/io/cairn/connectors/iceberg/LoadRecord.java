package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.load.Commit;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.SavedState;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * What a load says of itself in its snapshot's summary. The same commit copies it to a property of the table, where it
 * outlasts the snapshot's expiry.
 */
record LoadRecord(Map<String, String> entries) {
    static final String PIPELINE = "cairn.pipeline";
    static final String LOAD_ID = "cairn.load-id";
    static final String SEQUENCE = "cairn.sequence";
    private static final String ATTEMPT = "cairn.attempt";
    private static final String STATE = "cairn.state";
    private static final String TIES = "cairn.ties";
    private static final String TIES_FILE = "cairn.ties-file";
    private static final int MAX_INLINE_BYTES = 512;

    /** Writes a large attachment to a file beside the table's metadata. */
    static LoadRecord of(String pipeline, Commit commit, Table table) throws IOException {
        SavedState state = commit.state();
        Map<String, String> entries = new TreeMap<>(Map.of(
                PIPELINE, pipeline,
                LOAD_ID, state.loadId(),
                SEQUENCE, Long.toString(state.sequence()),
                ATTEMPT, Integer.toString(state.attempt()),
                STATE, state.document()));
        if (commit.attachment().length > MAX_INLINE_BYTES) {
            String location = table.location() + "/_cairn/" + UUID.randomUUID() + ".ties";
            try (OutputStream file = table.io().newOutputFile(location).createOrOverwrite()) {
                file.write(commit.attachment());
            }
            entries.put(TIES_FILE, location);
        } else if (commit.attachment().length > 0) {
            entries.put(TIES, Base64.getEncoder().encodeToString(commit.attachment()));
        }
        return new LoadRecord(entries);
    }

    /**
     * The pipeline's last load among those that led to the table's present rows. So rolling a table back takes its
     * cursor back too, and the property counts only where the history is cut short.
     */
    static Optional<LoadRecord> last(Table table, String pipeline) {
        boolean cutShort = false;
        for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
            if (snapshot.summary() != null && pipeline.equals(snapshot.summary().get(PIPELINE))) {
                return Optional.of(new LoadRecord(snapshot.summary()));
            }
            cutShort = snapshot.parentId() != null;
        }
        return Optional.ofNullable(cutShort ? table.properties().get(property(pipeline)) : null)
                .map(LoadRecord::parse);
    }

    static long lastSequence(Table table, String pipeline) {
        return last(table, pipeline).map(record -> record.state().sequence()).orElse(0L);
    }

    static String property(String pipeline) {
        return "cairn.load." + pipeline;
    }

    private static LoadRecord parse(String json) {
        return JsonUtil.parse("{\"load\":" + json + "}", node -> new LoadRecord(JsonUtil.getStringMap("load", node)));
    }

    String toJson() {
        return JsonText.print(entries);
    }

    SavedState state() {
        return new SavedState(Long.parseLong(get(SEQUENCE)), get(LOAD_ID), Integer.parseInt(get(ATTEMPT)), get(STATE));
    }

    private String get(String name) {
        return requireNonNull(entries.get(name), name);
    }

    Optional<String> attachmentFile() {
        return Optional.ofNullable(entries.get(TIES_FILE));
    }

    byte[] attachment(FileIO io) {
        if (attachmentFile().isEmpty()) {
            return Base64.getDecoder().decode(entries.getOrDefault(TIES, ""));
        }
        try (InputStream file = io.newInputFile(attachmentFile().get()).newStream()) {
            return file.readAllBytes();
        } catch (NotFoundException e) {
            throw new CairnException(
                    ErrorCode.TARGET_FAILED,
                    "The file " + attachmentFile().get()
                            + ", which tells the rows that are already loaded, is gone. Run with --full-refresh.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
