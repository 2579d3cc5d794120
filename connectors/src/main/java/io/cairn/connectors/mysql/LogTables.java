package io.cairn.connectors.mysql;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements in {@code mysql.general_log} or, where only that is kept, in {@code mysql.slow_log}. */
final class LogTables implements QueryHistory {
    private static final String TURN_ON =
            "Run: SET GLOBAL log_output = 'TABLE', general_log = 1; or give the crawl a query log as CSV or JSON Lines.";
    /** A session's database is told only when it connects or changes it, which may be before the last position. */
    private static final String GENERAL = """
            select cast(event_time as char), user_host, thread_id, command_type, convert(argument using utf8mb4), '' from mysql.general_log
            where command_type in ('Connect', 'Init DB') or (command_type in ('Query', 'Execute', 'Quit') and event_time > ?) order by event_time""";
    /** A statement is logged when it ends. */
    private static final String SLOW = """
            select cast(addtime(start_time, query_time) as char) as ended, user_host, thread_id, 'Query', convert(sql_text using utf8mb4), db
            from mysql.slow_log where addtime(start_time, query_time) > ? order by ended""";

    private static final Pattern USER = Pattern.compile("\\[(.*?)] @");
    private static final Pattern CONNECTED_TO = Pattern.compile(" on (.*?)(?: using \\S+)?$");
    private static final Pattern USE = Pattern.compile("(?is)\\s*use\\s+`?(.+?)`?\\s*");
    private static final String START = "1970-01-02 00:00:00";

    private final Server server;
    private final Queries queries;

    LogTables(Server server, Queries queries) {
        this.server = server;
        this.queries = queries;
    }

    @Override
    public Visibility read(HistoryRequest request, HistorySink sink) {
        try {
            String table = queries.text(
                    "select case when @@log_output not like '%TABLE%' then '' when @@general_log then 'general_log' when @@slow_query_log then 'slow_log' else '' end");
            if (table.isEmpty()) {
                return Visibility.none("The server logs no statements to a table. " + TURN_ON);
            }
            new Reading("mysql." + table, request, sink).run(table.equals("general_log") ? GENERAL : SLOW);
            return table.equals("general_log")
                            || queries.text("select @@global.long_query_time = 0")
                                    .equals("1")
                    ? Visibility.ALL
                    : Visibility.some("Only slow statements are logged. " + TURN_ON);
        } catch (SQLException e) {
            if (MySqlFailures.isDenied(e)) {
                return Visibility.none("The login may not read the log. Run: GRANT SELECT ON mysql.general_log TO "
                        + Server.quote(server.user()) + ", or the same for mysql.slow_log.");
            }
            throw MySqlFailures.reading(server, e);
        }
    }

    private final class Reading {
        private final String stream;
        private final HistoryRequest request;
        private final HistorySink sink;
        private final Map<String, String> databases = new HashMap<>();
        private final LocalDateTime start;
        private LocalDateTime position;
        private long statements;
        private boolean full;

        Reading(String stream, HistoryRequest request, HistorySink sink) {
            this.stream = stream;
            this.request = request;
            this.sink = sink;
            LocalDateTime saved = Times.dateTime(request.positions().getOrDefault(stream, START));
            this.start = request.since() != null && Times.local(request.since()).isAfter(saved)
                    ? Times.local(request.since())
                    : saved;
            this.position = start;
        }

        void run(String sql) throws SQLException {
            queries.forEach(sql, this::take, Values.print(start));
            if (full) {
                sink.notice(HistoryRequest.LIMIT_REACHED, stream, 1);
            }
            save();
        }

        private void take(ResultSet row) throws SQLException {
            LocalDateTime time = Times.dateTime(row.getString(1));
            // A position may lie only between two different times.
            if (time.isAfter(position) && !full) {
                full = statements >= request.limit();
                if (sink.wantsPosition()) {
                    save();
                }
            }
            if (full) {
                return;
            }
            String session = row.getString(3);
            String text = requireNonNullElse(row.getString(5), "");
            switch (row.getString(4)) {
                case "Connect" -> databases.put(session, group(CONNECTED_TO, text));
                case "Init DB" -> databases.put(session, text);
                case "Quit" -> {
                    databases.remove(session);
                    sink.disconnected(stream, session);
                }
                default ->
                    statement(
                            text,
                            time,
                            group(USER, row.getString(2)),
                            session,
                            requireNonNullElse(row.getString(6), ""));
            }
            position = time.isAfter(position) ? time : position;
        }

        private void statement(String text, LocalDateTime time, String user, String session, String loggedDatabase) {
            Matcher use = USE.matcher(text);
            if (use.matches()) {
                databases.put(session, use.group(1));
            }
            String database = loggedDatabase.isEmpty() ? databases.getOrDefault(session, "") : loggedDatabase;
            sink.statement(LoggedStatement.of(
                    stream, text, Times.utc(time), new LoggedStatement.Client(user, session, database, "")));
            statements++;
        }

        private void save() {
            sink.reached(stream, Values.print(position));
            sink.checkpoint();
        }
    }

    private static String group(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(1) : "";
    }
}
