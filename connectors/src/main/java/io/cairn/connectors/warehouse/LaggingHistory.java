package io.cairn.connectors.warehouse;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.Visibility;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a history whose rows arrive late, so that each statement is handed over once. One is made for each reading. */
public final class LaggingHistory {
    /** How far a first crawl looks back, unless it is told. */
    public static final Duration LOOK_BACK = Duration.ofDays(7);

    /** How late a row may arrive. The vendors promise about an hour. */
    private static final Duration LAG = Duration.ofHours(3);

    private static final int MOST_IN_OVERLAP = 200_000;
    private static final int BETWEEN_ADVANCES = 10_000;
    private static final String STREAM = "warehouse history";
    private static final String GAPS = "warehouse history gaps";

    /**
     * A row of the history.
     *
     * @param gap why its text is of no use, and the cure; null if it is whole
     */
    public record Entry(
            String id, LoggedStatement statement, @Nullable String gap) {}

    private final HistorySink sink;
    private final Instant now;
    private final HistoryWindow window;
    private final Map<String, Instant> lastGaps = new TreeMap<>();
    private long room;
    private long usable;
    private long unusable;
    private long leftOut;

    /** @param now by the warehouse's clock */
    public LaggingHistory(HistoryRequest request, HistorySink sink, Instant now) {
        this.sink = sink;
        this.now = now;
        this.room = request.limit();
        Instant since = request.since();
        String position = request.positions().get(STREAM);
        this.window = position != null
                ? HistoryWindow.parse(position)
                : HistoryWindow.startingAt(since != null ? since : now.minus(LOOK_BACK));
        if (since != null) {
            window.skipTo(since);
        }
        request.positions()
                .getOrDefault(GAPS, "")
                .lines()
                .map(line -> line.split(" ", 2))
                .forEach(parts -> lastGaps.put(parts[1], Instant.parse(parts[0])));
    }

    /** The rows to read are those that ended at this time or later. */
    public Instant from() {
        return window.from();
    }

    /** What ends a query for the rows, so that the warehouse sends few more than a limit lets through. */
    public String limitClause() {
        return room > Integer.MAX_VALUE ? "" : " limit " + (room + window.size() + 1);
    }

    /** Takes the rows in the order of their ends. */
    public void add(Entry entry) {
        if (window.hasSeen(entry.id())) {
            return;
        }
        if (leftOut > 0 || room == 0 || window.size() >= MOST_IN_OVERLAP) {
            leftOut++;
            return;
        }
        room--;
        window.add(entry.id(), entry.statement().time());
        if (entry.gap() == null) {
            usable++;
            sink.statement(entry.statement());
        } else {
            unusable++;
            lastGaps.put(entry.gap(), entry.statement().time());
            sink.malformed(entry.gap(), "statement " + entry.id());
        }
        if ((usable + unusable) % BETWEEN_ADVANCES == 0) {
            window.advance(now.minus(LAG));
        }
        if (sink.wantsPosition()) {
            tellPosition();
            sink.checkpoint();
        }
    }

    /** Call it when the rows have run out. Text that was missing lowers the coverage for {@link #LOOK_BACK}. */
    public Visibility finish() {
        if (leftOut == 0) {
            window.skipTo(now.minus(LAG));
        } else {
            sink.notice(
                    room == 0
                            ? HistoryRequest.LIMIT_REACHED
                            : "very many statements are less than three hours old; a later crawl reads the rest",
                    STREAM,
                    1);
        }
        if (unusable == 0) {
            lastGaps.values().removeIf(time -> time.isBefore(now.minus(LOOK_BACK)));
        }
        // A history that shows no text at all is not used up, so that it can be read once a grant has been made.
        if (usable > 0 || unusable == 0) {
            tellPosition();
        }
        return lastGaps.isEmpty() ? Visibility.ALL : Visibility.some(String.join(" ", lastGaps.keySet()));
    }

    private void tellPosition() {
        window.advance(now.minus(LAG));
        sink.reached(STREAM, window.toPosition());
        sink.reached(
                GAPS,
                lastGaps.entrySet().stream()
                        .map(gap -> gap.getValue() + " " + gap.getKey())
                        .collect(Collectors.joining("\n")));
    }
}
