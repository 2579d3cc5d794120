package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.LoggedStatement.Client;

/** Takes what a {@link Layout} finds. Times are as written, and empty where there is none. */
interface Records {
    /** What a record says of its session. */
    enum Event {
        /** The text is a statement, whose outcome is still to come. */
        STARTED,
        SUCCEEDED,
        /** The text is a statement that failed. */
        FAILED,
        /** Something failed; a {@link #CULPRIT} may follow. */
        ERROR,
        /** The text is the statement that the message before was about. */
        CULPRIT,
        DISCONNECTED
    }

    void add(Event event, String text, String time, Client client, Line line);

    void malformed(String reason, Line line);
}
