package io.cairn.connectors.warehouse;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * How far a history has been read. Its rows arrive late and out of order, so a reading starts before the last one
 * ended, and the statements of the overlap are known by digests of their ids.
 */
final class HistoryWindow {
    private final Map<Long, Long> timesBySeenId = new HashMap<>();
    private long from;
    private long latest;

    private HistoryWindow(long from) {
        this.from = from;
        this.latest = from;
    }

    static HistoryWindow startingAt(Instant start) {
        return new HistoryWindow(start.toEpochMilli());
    }

    static HistoryWindow parse(String position) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(position));
        HistoryWindow window = new HistoryWindow(bytes.getLong());
        while (bytes.hasRemaining()) {
            window.timesBySeenId.put(bytes.getLong(), bytes.getLong());
        }
        return window;
    }

    /** The earliest end of a statement that may not have been read. */
    Instant from() {
        return Instant.ofEpochMilli(from);
    }

    boolean hasSeen(String id) {
        return timesBySeenId.containsKey(digest(id));
    }

    /** Takes statements in the order of their ends. */
    void add(String id, Instant end) {
        latest = Math.max(latest, end.toEpochMilli());
        timesBySeenId.put(digest(id), end.toEpochMilli());
    }

    int size() {
        return timesBySeenId.size();
    }

    /** Moves past what was read, as far as it lies before the time up to which the history is whole. */
    void advance(Instant settled) {
        skipTo(Instant.ofEpochMilli(Math.min(latest, settled.toEpochMilli())));
    }

    void skipTo(Instant time) {
        from = Math.max(from, time.toEpochMilli());
        timesBySeenId.values().removeIf(end -> end < from);
    }

    String toPosition() {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (1 + 2 * size())).putLong(from);
        new TreeMap<>(timesBySeenId).forEach((id, end) -> bytes.putLong(id).putLong(end));
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    private static long digest(String id) {
        UUID digest = UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }
}
