package io.cairn.connectors.history;

import java.time.Instant;

/**
 * SQL that a source ran. It may hold several statements, and values that must not be stored.
 *
 * @param witness the kind of record it comes from; two witnesses may tell of the same execution
 * @param time when it ran or, where that is not recorded, a time by which it had run
 * @param executions one, except in {@link HistorySink#totals}
 */
public record LoggedStatement(
        String witness, String sql, Instant time, Client client, boolean failed, long executions) {

    /** Who ran a statement, and where. What is not known is empty. Names are exact, as the system stores them. */
    public record Client(String user, String session, String database, String schema) {}

    public static LoggedStatement of(String witness, String sql, Instant time, Client client) {
        return new LoggedStatement(witness, sql, time, client, false, 1);
    }

    public LoggedStatement asFailed() {
        return new LoggedStatement(witness, sql, time, client, true, executions);
    }

    /** Whether Cairn itself sent it. */
    public boolean isCairns() {
        return sql.stripLeading().startsWith("/* cairn */");
    }
}
