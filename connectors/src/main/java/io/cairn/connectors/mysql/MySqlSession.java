package io.cairn.connectors.mysql;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.DatasetDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A connection that only reads. */
final class MySqlSession implements Session {
    private static final int SOCKET_GRACE_SECONDS = 10;

    private final Server server;
    private final Queries queries;
    private final String login;
    private final String serverId;

    private MySqlSession(Server server, Queries queries, boolean isMariaDb) throws SQLException {
        this.server = server;
        this.queries = queries;
        queries.execute("set session transaction read only");
        queries.execute("set autocommit = 1, sql_mode = '', div_precision_increment = 12, "
                + (isMariaDb
                        ? "max_statement_time = " + server.statementSeconds()
                        : "max_execution_time = " + server.statementSeconds() * 1000));
        this.login = queries.text("select current_user()");
        this.serverId = isMariaDb ? "" : queries.text("select @@server_uuid");
    }

    static MySqlSession open(Server server) {
        Connection connection = server.connect();
        Queries queries = new Queries(connection, 0);
        try {
            connection.setNetworkTimeout(Runnable::run, (server.statementSeconds() + SOCKET_GRACE_SECONDS) * 1000);
            return new MySqlSession(server, queries, Server.isMariaDb(connection));
        } catch (SQLException e) {
            queries.close();
            throw MySqlFailures.reading(server, e);
        }
    }

    @Override
    public String login() {
        return login;
    }

    @Override
    public Optional<String> serverId() {
        return Optional.of(serverId).filter(id -> !id.isEmpty());
    }

    @Override
    public void readInventory(Scope scope, InventorySink sink) {
        try {
            new MySqlInventory(queries, new Listing(scope, sink)).read();
        } catch (SQLException e) {
            throw MySqlFailures.reading(server, e);
        }
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return Optional.of(new MySqlContents(queries, dataset));
    }

    @Override
    public Optional<QueryHistory> queryHistory() {
        return Optional.of(new LogTables(server, queries));
    }

    @Override
    public QueryConventions queryConventions() {
        return new QueryConventions() {
            @Override
            public List<List<String>> resolve(String database, List<String> searchPath, List<String> name) {
                String current = searchPath.isEmpty() ? database : searchPath.get(0);
                return List.of(name.size() > 1 || current.isEmpty() ? name : List.of(current, name.get(0)));
            }

            @Override
            public boolean isSystemTable(List<String> path) {
                return path.size() > 1
                        && MySqlInventory.SYSTEM_DATABASES.contains(path.get(0).toLowerCase(Locale.ROOT));
            }
        };
    }

    @Override
    public void cancel() {
        queries.cancel();
    }

    @Override
    public void close() {
        queries.close();
    }
}
