package io.cairn.connectors.history;

import java.util.List;

/** Takes a history as it is read. No reason or place that it is told holds any text of a statement. */
public interface HistorySink {
    /** One execution. Those of one session come in the order in which they ran. */
    void statement(LoggedStatement statement);

    /** Statements of one user in one database, of which only the number of executions is known. */
    void totals(List<LoggedStatement> statements);

    /** The session has ended, so its open transaction is undone and its id may be used again. */
    void disconnected(String witness, String session);

    /** A line or record that makes no sense. */
    void malformed(String reason, String place);

    /** A file or other stream that could not be read to its end. */
    void failed(String reason, String place);

    void notice(String reason, String place, long times);

    /** Whether the sink holds so much that it needs a position to store it with. */
    boolean wantsPosition();

    /**
     * Everything up to this position has been handed over, and nothing after it.
     *
     * @param stream at most 200 characters
     */
    void reached(String stream, String position);

    /** Every stream's position has been told, so the sink may store what it holds. */
    void checkpoint();
}
