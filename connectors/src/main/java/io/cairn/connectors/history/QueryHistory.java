package io.cairn.connectors.history;

/** A record of the statements that a source has run: its own, or log files. */
@FunctionalInterface
public interface QueryHistory {
    /**
     * Streams what came after the request's positions, and tells the sink of each new position.
     *
     * @return how much of the history could be seen; a lack of rights is reported here, and not thrown
     * @throws CairnException if the reading cannot go on
     */
    Visibility read(HistoryRequest request, HistorySink sink);
}
