package io.cairn.connectors.files;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;

/** Lets another thread stop work that is done in this process, between two files or rows. */
public final class StopSignal {
    private volatile boolean requested;

    public void request() {
        requested = true;
    }

    /** Throws {@link CairnException} once a stop has been requested. */
    public void check() {
        if (requested) {
            throw new CairnException(ErrorCode.CANCELLED, "The work was cancelled.");
        }
    }

    /** A check that also fails once the time is up, counted from now. */
    public Runnable within(Duration limit) {
        long start = System.nanoTime();
        return () -> {
            check();
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
                throw new CairnException(ErrorCode.SOURCE_TIMEOUT, "Reading took longer than its time limit.");
            }
        };
    }
}
