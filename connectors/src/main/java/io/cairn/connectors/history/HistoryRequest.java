package io.cairn.connectors.history;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a history to read.
 *
 * @param positions all that earlier readings told {@link HistorySink#reached}, by stream
 * @param since the start of the window that the user asked for; without one, files are read whole
 * @param limit the most statements to read; the rest is left for the next reading
 */
public record HistoryRequest(
        Map<String, String> positions, @Nullable Instant since, long limit) {
    /** The notice for a reading that {@link #limit} cut short. */
    public static final String LIMIT_REACHED = "result_limit cut the history short; the next crawl goes on from there";
}
