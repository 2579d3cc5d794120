package io.cairn.connectors.load;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stops a load from another thread. Threads are never interrupted, since that closes channels under the drivers. */
public final class Cancellation {
    /** Stops something that may be blocked, such as a statement. */
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    /** Closing it withdraws the action. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final Set<Action> actions = ConcurrentHashMap.newKeySet();
    private volatile boolean cancelled;

    /** Has the action run if the load is cancelled; throws if it already is. */
    public Registration onCancel(Action action) {
        actions.add(action);
        if (cancelled) {
            actions.remove(action);
            check();
        }
        return () -> actions.remove(action);
    }

    public void cancel() {
        cancelled = true;
        for (Action action : actions) {
            try {
                action.run();
            } catch (Exception e) {
                // What it would have stopped has ended, or will at its next check.
            }
        }
    }

    public boolean isCancelled() {
        return cancelled;
    }

    /** Throws {@link ErrorCode#CANCELLED} once the load is cancelled. */
    public void check() {
        if (cancelled) {
            throw new CairnException(ErrorCode.CANCELLED, "The load was cancelled. Its target is unchanged.");
        }
    }
}
