package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.connectors.logfiles.Records.Event;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a column or key of a log can hold, and the names that it goes by. */
enum Attribute {
    QUERY("query", "querytext", "statementtext", "sql", "sqltext"),
    TIME("time", "timestamp", "starttime", "querystarttime"),
    USER("user", "username", "executedby"),
    SESSION("session", "sessionid"),
    DATABASE("database", "databasename", "dbname", "db"),
    SCHEMA("schema", "schemaname"),
    STATUS("status", "executionstatus"),
    SEVERITY("errorseverity"),
    MESSAGE("message"),
    CULPRIT("statement");

    /** The witness of every log that people or other programs export. */
    static final String EXPORT = "export";

    private static final Pattern NOT_IN_NAMES = Pattern.compile("[^a-z]");
    private static final Pattern FAILURE = Pattern.compile("(?i)fail|error|cancel|abort|incident");

    private final String names;

    Attribute(String... names) {
        this.names = " " + String.join(" ", names) + " ";
    }

    /** Case, spaces and punctuation do not matter. */
    static Optional<Attribute> named(String name) {
        String key = " " + NOT_IN_NAMES.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("") + " ";
        return Arrays.stream(values())
                .filter(attribute -> attribute.names.contains(key))
                .findFirst();
    }

    String in(Map<Attribute, String> values) {
        return values.getOrDefault(this, "");
    }

    static Client client(Map<Attribute, String> values) {
        return new Client(
                USER.in(values).strip(),
                SESSION.in(values).strip(),
                DATABASE.in(values).strip(),
                SCHEMA.in(values).strip());
    }

    /** Tells of an exported record, which is one statement that has ended. */
    static void export(Map<Attribute, String> values, Line line, Records records) {
        if (QUERY.in(values).isBlank()) {
            records.malformed("no query in the record", line);
        } else {
            Event event = FAILURE.matcher(STATUS.in(values)).find() ? Event.FAILED : Event.SUCCEEDED;
            records.add(event, QUERY.in(values), TIME.in(values), client(values), line);
        }
    }
}
