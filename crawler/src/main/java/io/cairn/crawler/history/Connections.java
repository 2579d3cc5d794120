package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.LoggedStatement.Client;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The connections that are open at the point that the replay has reached. */
final class Connections {
    /** Logs seldom show a connection end, so beyond this many the longest silent one is taken to have. */
    private static final int MOST_OPEN = 5_000;

    private static final int MOST_SAVED = 1_000;

    /** Where a log has no sessions, each user has one connection to each database. */
    private record Key(String witness, String session, String user, String database) {
        static Key of(String witness, Client client) {
            return client.session().isEmpty()
                    ? new Key(witness, "", client.user(), client.database())
                    : new Key(witness, client.session(), "", "");
        }
    }

    private final Replay replay;
    private final Map<Key, Connection> open = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Key, SavedConnection> dormant = new LinkedHashMap<>();

    Connections(Replay replay, List<SavedConnection> saved) {
        this.replay = replay;
        saved.forEach(connection -> dormant.put(Key.of(connection.witness(), connection.client()), connection));
    }

    void run(LoggedStatement logged) {
        Key key = Key.of(logged.witness(), logged.client());
        Connection connection = open.get(key);
        SavedConnection saved = connection == null ? dormant.remove(key) : null;
        if (saved != null) {
            connection = Connection.resume(replay, saved);
            open.put(key, connection);
        }
        if (connection == null
                || !connection.client().user().equals(logged.client().user())) {
            close(key);
            connection = new Connection(replay, logged.witness(), logged.client());
            open.put(key, connection);
        }
        connection.run(logged);
        if (open.size() > MOST_OPEN) {
            close(open.keySet().iterator().next());
        }
    }

    void disconnect(String witness, String session) {
        close(new Key(witness, session, "", ""));
    }

    private void close(Key key) {
        dormant.remove(key);
        Connection connection = open.remove(key);
        if (connection != null) {
            connection.close();
        }
    }

    /** The statements of this reading whose transactions have not ended. */
    long uncommitted() {
        return open.values().stream().mapToLong(Connection::uncommitted).sum();
    }

    /** Those that spoke last, of the connections that the next crawl must know about. */
    List<SavedConnection> save() {
        List<SavedConnection> saved = new ArrayList<>(dormant.values());
        open.values().forEach(connection -> connection.save().ifPresent(saved::add));
        return saved.subList(Math.max(0, saved.size() - MOST_SAVED), saved.size());
    }
}
