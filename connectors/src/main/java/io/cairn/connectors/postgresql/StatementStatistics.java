package io.cairn.connectors.postgresql;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.Fqn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** History from pg_stat_statements, which counts the calls of the whole server and shows them where it is installed. */
final class StatementStatistics implements QueryHistory {
    static final String NAME = "pg_stat_statements";
    private static final String NOT_LOADED = "55000";
    private static final String INSTALL = "Add pg_stat_statements to shared_preload_libraries and run "
            + "CREATE EXTENSION pg_stat_statements, or give log files with --query-log.";
    private static final String FIND = """
            select quote_ident(n.nspname), to_regclass(quote_ident(n.nspname) || '.pg_stat_statements_info') is not null,
                   pg_has_role('pg_read_all_stats', 'usage'), current_setting('pg_stat_statements.track', true)
            from pg_extension e join pg_namespace n on n.oid = e.extnamespace
            where e.extname = 'pg_stat_statements'
            """;

    /** Columns that only later versions have are read through JSON. */
    private static final String ENTRIES = """
            select concat_ws(':', s.dbid, s.userid, s.queryid, to_jsonb(s) ->> 'toplevel'),
                   coalesce(extract(epoch from coalesce((to_jsonb(s) ->> 'stats_since')::timestamptz, %s))::text, ''),
                   s.calls, d.datname, coalesce(r.rolname, ''), s.query
            from %s.pg_stat_statements s
            join pg_database d on d.oid = s.dbid
            left join pg_roles r on r.oid = s.userid
            where s.queryid is not null and s.query is not null
            order by s.dbid, s.userid, s.queryid
            """;

    private record Extension(String schema, boolean tellsOfResets, boolean showsEverybody, boolean tracks) {
        String entries() {
            String reset = tellsOfResets ? "(select stats_reset from " + schema + ".pg_stat_statements_info)" : "null";
            return ENTRIES.formatted(reset, schema);
        }
    }

    private final Endpoint endpoint;
    private final String database;
    private final Queries queries;

    StatementStatistics(Endpoint endpoint, String database, Queries queries) {
        this.endpoint = endpoint;
        this.database = database;
        this.queries = queries;
    }

    @Override
    public Visibility read(HistoryRequest request, HistorySink sink) {
        try {
            Optional<Visibility> here = read(queries, request, sink);
            return here.or(() -> readElsewhere(request, sink))
                    .orElse(Visibility.none("pg_stat_statements is not installed. " + INSTALL));
        } catch (SQLException e) {
            throw Failures.reading(endpoint, database, e);
        }
    }

    /** An address that names a database allows no other to be opened. */
    private Optional<Visibility> readElsewhere(HistoryRequest request, HistorySink sink) {
        if (endpoint.database().isPresent()) {
            return Optional.empty();
        }
        for (String other : otherDatabases()) {
            try (Queries there = endpoint.connect(other)) {
                Optional<Visibility> visibility = read(there, request, sink);
                if (visibility.isPresent()) {
                    return visibility;
                }
            } catch (SQLException e) {
                if (!Failures.isRefusal(e) && !Failures.isMissingDatabase(e)) {
                    throw Failures.reading(endpoint, other, e);
                }
            }
        }
        return Optional.empty();
    }

    private List<String> otherDatabases() {
        try {
            Transactions.begin(queries, endpoint);
            List<String> names = queries.list("""
                    select datname from pg_database
                    where datallowconn and not datistemplate and datname <> current_database()
                      and has_database_privilege(oid, 'connect')
                    order by datname
                    """, row -> row.getString(1));
            queries.rollback();
            return names;
        } catch (SQLException e) {
            throw Failures.reading(endpoint, database, e);
        }
    }

    /** Empty if the connection's database lacks the extension. */
    private Optional<Visibility> read(Queries connection, HistoryRequest request, HistorySink sink)
            throws SQLException {
        try {
            Transactions.begin(connection, endpoint);
            List<Extension> found = connection.list(
                    FIND,
                    row -> new Extension(
                            row.getString(1), row.getBoolean(2), row.getBoolean(3), !"none".equals(row.getString(4))));
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Growth growth = new Growth(request, sink);
            connection.forEach(found.get(0).entries(), growth::add);
            growth.finish();
            return Optional.of(visibility(found.get(0)));
        } catch (SQLException e) {
            if (NOT_LOADED.equals(e.getSQLState())) {
                return Optional.of(Visibility.none("The server has not loaded pg_stat_statements. " + INSTALL));
            }
            if (Failures.isRefusal(e)) {
                return Optional.of(Visibility.none("This login may not read pg_stat_statements. Grant it USAGE on "
                        + "the extension's schema, SELECT on its views and the role pg_read_all_stats."));
            }
            throw e;
        } finally {
            connection.rollback();
        }
    }

    private Visibility visibility(Extension extension) {
        if (!extension.tracks()) {
            return Visibility.some("pg_stat_statements.track is none, so statements go unrecorded. Set it to top.");
        }
        return extension.showsEverybody()
                ? Visibility.ALL
                : Visibility.some("pg_stat_statements shows this login only its own statements. Run GRANT "
                        + "pg_read_all_stats TO " + Fqn.quote(endpoint.user()) + ".");
    }

    /** Hands over the calls that have been added since the saved position. */
    private static final class Growth {
        private final StatementCounters before;
        private final StatementCounters now = new StatementCounters();
        private final List<LoggedStatement> ofOneClient = new ArrayList<>();
        private final Instant time = Instant.now();
        private final HistorySink sink;
        private long room;
        private long leftOut;

        Growth(HistoryRequest request, HistorySink sink) {
            this.before = StatementCounters.parse(request.positions().getOrDefault(NAME, ""));
            this.room = request.limit();
            this.sink = sink;
        }

        void add(ResultSet row) throws SQLException {
            long calls = row.getLong(3);
            long growth = before.growth(row.getString(1), row.getString(2), calls);
            if (growth > 0 && room == 0) {
                leftOut++;
                calls -= growth;
            } else if (growth > 0) {
                Client client = new Client(row.getString(5), "", row.getString(4), "");
                if (!ofOneClient.isEmpty() && !ofOneClient.get(0).client().equals(client)) {
                    handOver();
                }
                LoggedStatement statement = new LoggedStatement(NAME, row.getString(6), time, client, false, growth);
                ofOneClient.add(statement);
                room -= statement.isCairns() ? 0 : 1;
            }
            now.put(row.getString(1), row.getString(2), calls);
        }

        void finish() {
            if (!ofOneClient.isEmpty()) {
                handOver();
            }
            if (leftOut > 0) {
                sink.notice(HistoryRequest.LIMIT_REACHED, NAME, leftOut);
            }
            sink.reached(NAME, now.toPosition());
        }

        private void handOver() {
            sink.totals(List.copyOf(ofOneClient));
            ofOneClient.clear();
        }
    }
}
