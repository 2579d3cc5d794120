package io.cairn.crawler.history;

import io.cairn.catalog.store.Transaction;
import java.util.Optional;

/** What a stage makes of the history. It gathers in memory, and stores when it is told to. */
public interface HistoryConsumer {
    /** Follows one connection. */
    @FunctionalInterface
    interface Observer {
        /** Takes a statement that succeeded and was not undone. Returns what it could not work out, if anything. */
        Optional<String> ran(Execution execution);

        /** Takes a change to a temporary table that is told only for the sake of later statements. */
        default void recall(Execution execution) {}
    }

    Observer observeConnection();

    /** Whether to be told of totals for statements that a log has shown in order as well. */
    boolean wantsRepeatedTotals();

    /** Whether it holds as much as it should. */
    boolean isFull();

    /** Stores all that it holds, and forgets it. */
    void store(Transaction transaction);
}
