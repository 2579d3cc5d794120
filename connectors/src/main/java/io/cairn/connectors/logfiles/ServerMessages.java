package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.connectors.logfiles.Records.Event;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the messages of PostgreSQL, which are the same in all three of its layouts. */
final class ServerMessages {
    private static final Pattern STATEMENT =
            Pattern.compile("(duration: [\\d.]+ ms +)?(?:statement|execute (?!fetch from )[^\\n]*?): ");

    private ServerMessages() {}

    /** @param culprit the statement that an error names; empty if it names none, or does so in a later record */
    static void read(
            String severity, String message, String culprit, String time, Client client, Line line, Records records) {
        if (severity.equals("LOG")) {
            Matcher statement = STATEMENT.matcher(message);
            if (statement.lookingAt()) {
                Event event = statement.start(1) < 0 ? Event.STARTED : Event.SUCCEEDED;
                records.add(event, message.substring(statement.end()), time, client, line);
            } else if (message.startsWith("disconnection: ") || message.startsWith("connection authorized: ")) {
                records.add(Event.DISCONNECTED, "", time, client, line);
            }
        } else if (severity.equals("ERROR") || severity.equals("FATAL") || severity.equals("PANIC")) {
            records.add(Event.ERROR, "", time, client, line);
            if (!culprit.isEmpty()) {
                records.add(Event.CULPRIT, culprit, time, client, line);
            }
        } else if (severity.equals("STATEMENT")) {
            records.add(Event.CULPRIT, message, time, client, line);
        }
    }
}
