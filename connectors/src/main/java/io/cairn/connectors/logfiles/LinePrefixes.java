package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.LoggedStatement.Client;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the time, session, user and database in a log_line_prefix, without being told its form. */
final class LinePrefixes {
    private static final Pattern TIME = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?: ?(?:[A-Z]{1,5}\\b|[+-]\\d\\d(?::?\\d\\d)?\\b))?|\\b\\d{10}\\.\\d{3}\\b");
    private static final List<Pattern> SESSIONS = List.of(
            Pattern.compile("\\b([0-9a-f]{8}\\.[0-9a-f]{1,8})\\b"),
            Pattern.compile("(?:\\[|\\bpid[=:] ?)(\\d+)(?:]|\\b(?!-\\d+]))"),
            Pattern.compile("\\[(\\d+)-\\d+]"),
            Pattern.compile("(?<![\\w.(/-])(\\d+)(?![\\w./])"));
    private static final Pattern USER = Pattern.compile("\\b(?:user|usr|u)=([^,\\s\\]]*)");
    private static final Pattern DATABASE = Pattern.compile("\\b(?:database|dbname|db|d)=([^,\\s\\]]*)");
    private static final Pattern USER_AT_DATABASE = Pattern.compile("([^\\s:,\\[\\]<]+)@([^\\s:,/@\\[\\]>]+)");
    private static final int MOST_REMEMBERED = 10_000;

    record Prefix(String time, Client client) {}

    private final Map<String, Client> byText = new HashMap<>();
    private final Map<String, Client> bySession = new HashMap<>();

    /** A prefix that names no user or database takes those with which its session connected. */
    Prefix read(String prefix, String message) {
        Matcher time = TIME.matcher(prefix);
        boolean timed = time.find();
        String rest = timed ? prefix.substring(0, time.start()) + ' ' + prefix.substring(time.end()) : prefix;
        if (byText.size() > MOST_REMEMBERED) {
            byText.clear();
        }
        Client client = byText.computeIfAbsent(rest, text -> client(session(text), text));
        if (client.user().isEmpty() || client.database().isEmpty()) {
            if (message.startsWith("connection authorized: ")) {
                bySession.put(client.session(), client(client.session(), message));
            }
            client = bySession.getOrDefault(client.session(), client);
            if (message.startsWith("disconnection: ")) {
                bySession.remove(client.session());
            }
        }
        return new Prefix(timed ? time.group() : "", client);
    }

    private static String session(String text) {
        return SESSIONS.stream()
                .map(pattern -> find(pattern, 1, text))
                .filter(session -> !session.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static Client client(String session, String text) {
        String user = find(USER, 1, text);
        String database = find(DATABASE, 1, text);
        return new Client(
                user.isEmpty() ? find(USER_AT_DATABASE, 1, text) : user,
                session,
                database.isEmpty() && user.isEmpty() ? find(USER_AT_DATABASE, 2, text) : database,
                "");
    }

    private static String find(Pattern pattern, int group, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(group) : "";
    }
}
