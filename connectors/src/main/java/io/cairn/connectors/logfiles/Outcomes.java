package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.logfiles.Records.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds statements back until the log shows whether they failed, which it does only by a later error in the same
 * session. They keep their order, except that one whose session stays silent for long lets the others pass.
 */
final class Outcomes {
    private static final int MOST_WAITING = 5_000;
    private static final long MOST_CHARACTERS = 20_000_000;

    private static final class Held {
        LoggedStatement statement;
        final boolean disconnection;
        boolean settled;
        boolean overtaken;

        Held(LoggedStatement statement, boolean disconnection) {
            this.statement = statement;
            this.disconnection = disconnection;
        }
    }

    private final HistorySink sink;
    private final Deque<Held> inOrder = new ArrayDeque<>();
    private final Map<String, Held> running = new LinkedHashMap<>();
    private final Set<String> withError = new HashSet<>();
    private long characters;

    Outcomes(HistorySink sink) {
        this.sink = sink;
    }

    void add(Event event, LoggedStatement statement) {
        String session = statement.witness() + ' ' + statement.client().session();
        switch (event) {
            case ERROR -> withError.add(session);
            case CULPRIT -> blame(session, statement);
            default -> {
                settle(session, withError.remove(session));
                Held held =
                        enqueue(event == Event.FAILED ? statement.asFailed() : statement, event == Event.DISCONNECTED);
                if (event == Event.STARTED) {
                    held.settled = false;
                    running.put(session, held);
                }
            }
        }
        release();
    }

    /** Hands over all that is held. What has not failed so far is taken to succeed. */
    void drain() {
        List.copyOf(running.keySet()).forEach(session -> settle(session, withError.contains(session)));
        withError.clear();
        release();
    }

    /** A statement that could not even be parsed was never logged as started, so the one before it is innocent. */
    private void blame(String session, LoggedStatement culprit) {
        if (withError.remove(session)) {
            Held held = running.get(session);
            boolean wasStarted = held != null
                    && held.statement.sql().strip().equals(culprit.sql().strip());
            settle(session, wasStarted);
            if (!wasStarted) {
                enqueue(culprit.asFailed(), false);
            }
        }
    }

    private Held enqueue(LoggedStatement statement, boolean disconnection) {
        Held held = new Held(statement, disconnection);
        held.settled = true;
        inOrder.add(held);
        characters += statement.sql().length();
        return held;
    }

    private void settle(String session, boolean failed) {
        Held held = running.remove(session);
        if (held != null) {
            held.settled = true;
            held.statement = failed ? held.statement.asFailed() : held.statement;
            if (held.overtaken) {
                handOver(held);
            }
        }
    }

    private void release() {
        while (!running.isEmpty() && (running.size() > 2 * MOST_WAITING || characters > 2 * MOST_CHARACTERS)) {
            String oldest = running.keySet().iterator().next();
            settle(oldest, withError.remove(oldest));
        }
        while (!inOrder.isEmpty()
                && (inOrder.getFirst().settled || inOrder.size() > MOST_WAITING || characters > MOST_CHARACTERS)) {
            Held first = inOrder.removeFirst();
            first.overtaken = !first.settled;
            if (first.settled) {
                handOver(first);
            }
        }
    }

    private void handOver(Held held) {
        characters -= held.statement.sql().length();
        if (held.disconnection) {
            sink.disconnected(held.statement.witness(), held.statement.client().session());
        } else {
            sink.statement(held.statement);
        }
    }
}
