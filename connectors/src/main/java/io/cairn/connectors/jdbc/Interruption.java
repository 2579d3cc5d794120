package io.cairn.connectors.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop the work on some connections: by asking the source, and then by hanging up. */
public final class Interruption {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Tells the source to give up what a connection is running. */
    @FunctionalInterface
    public interface Request {
        void send() throws SQLException;
    }

    private final Map<Connection, Request> connections = new ConcurrentHashMap<>();
    private volatile @Nullable Instant requestedAt;

    public void watch(Connection connection, Request request) {
        connections.keySet().removeIf(Interruption::isClosed);
        connections.put(connection, request);
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    /** Call it again and again until the work has ended, since a request between two statements is lost. */
    public synchronized void request() {
        Instant first = Objects.requireNonNullElseGet(requestedAt, Instant::now);
        requestedAt = first;
        boolean hangUp = Instant.now().isAfter(first.plus(PATIENCE));
        connections.forEach((connection, request) -> {
            try {
                if (hangUp) {
                    connection.abort(Runnable::run);
                }
                request.send();
            } catch (SQLException e) {
                // The connection has closed or is lost, which ends its statement too.
            }
        });
    }
}
