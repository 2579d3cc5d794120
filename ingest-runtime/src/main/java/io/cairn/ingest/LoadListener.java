package io.cairn.ingest;

/** Hears how a load goes. It may be called from several threads. */
public interface LoadListener {
    /** A step has just ended, such as "write begun" or "committed". */
    default void step(String name) {}

    /** The totals so far, after each batch. */
    default void progress(long rowsRead, long rowsWritten) {}

    /** A sentence that the user should see, once each. It holds no value from the source. */
    default void warning(String sentence) {}
}
