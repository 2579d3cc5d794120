package io.cairn.connectors.postgresql;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A connection to the addressed database or, for a whole server, to one from which the others can be listed. */
final class PostgresSession implements Session {
    private static final int OLDEST_VERSION = 12;

    private static final List<String> SERVER_CATALOGS = List.of("pg_database", "pg_shdescription");
    private static final List<String> DATABASE_CATALOGS = List.of(
            "pg_namespace",
            "pg_class",
            "pg_inherits",
            "pg_attribute",
            "pg_attrdef",
            "pg_type",
            "pg_constraint",
            "pg_description",
            "pg_rewrite");

    private final Endpoint endpoint;
    private final String database;
    private final Queries queries;
    private final ContentsConnections contentsConnections;

    private PostgresSession(Endpoint endpoint, String database, Queries queries) {
        this.endpoint = endpoint;
        this.database = database;
        this.queries = queries;
        this.contentsConnections = new ContentsConnections(endpoint, database, queries);
    }

    static PostgresSession open(Endpoint endpoint) {
        PostgresSession session = connect(endpoint);
        try {
            session.checkAccess();
            return session;
        } catch (CairnException e) {
            session.close();
            throw e;
        }
    }

    private static PostgresSession connect(Endpoint endpoint) {
        List<String> candidates =
                endpoint.database().map(List::of).orElse(List.of("postgres", endpoint.user(), "template1"));
        List<CairnException> refusals = new ArrayList<>();
        for (String database : candidates) {
            try {
                return new PostgresSession(endpoint, database, endpoint.connect(database));
            } catch (SQLException e) {
                if (!Failures.isRefusal(e) && !Failures.isMissingDatabase(e)) {
                    throw Failures.connecting(endpoint, database, e);
                }
                refusals.add(Failures.connecting(endpoint, database, e));
            }
        }
        throw refusals.get(0);
    }

    private void checkAccess() {
        try {
            int version = Integer.parseInt(queries.text("show server_version_num")) / 10_000;
            if (version < OLDEST_VERSION) {
                throw new CairnException(
                        ErrorCode.NOT_SUPPORTED,
                        "The server runs PostgreSQL " + version + "; Cairn reads " + OLDEST_VERSION + " and later.");
            }
            queries.rollback();
            Transactions.begin(queries, endpoint);
            checkReadable(SERVER_CATALOGS);
            if (endpoint.database().isPresent()) {
                checkName(queries.text("select current_database()"));
                checkReadable(DATABASE_CATALOGS);
            }
            queries.rollback();
        } catch (SQLException e) {
            throw Failures.reading(endpoint, database, e);
        }
    }

    private void checkReadable(List<String> catalogs) throws SQLException {
        queries.execute("select from " + String.join(" union all select from ", catalogs) + " limit 0");
    }

    /** Under a pooler's alias the crawl would look for a database that the server does not list. */
    private void checkName(String actual) {
        if (!actual.equals(database)) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS,
                    "The name '" + database + "' leads to the database '" + actual
                            + "'. Use that name in the address.");
        }
    }

    @Override
    public String login() {
        return endpoint.user();
    }

    @Override
    public Optional<String> serverId() {
        try {
            try {
                Transactions.begin(queries, endpoint);
                return Optional.of(queries.text("select system_identifier from pg_control_system()"));
            } finally {
                queries.rollback();
            }
        } catch (SQLException e) {
            if (Failures.isConnectionLost(e)) {
                throw Failures.reading(endpoint, database, e);
            }
            return Optional.empty();
        }
    }

    @Override
    public void readInventory(Scope scope, InventorySink sink) {
        try {
            new ServerInventory(endpoint, database, queries, new Listing(scope.within(endpoint.location()), sink))
                    .read();
        } catch (SQLException e) {
            throw Failures.reading(endpoint, database, e);
        }
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return PostgresContents.of(contentsConnections, dataset);
    }

    @Override
    public Optional<QueryHistory> queryHistory() {
        return Optional.of(new StatementStatistics(endpoint, database, queries));
    }

    @Override
    public QueryConventions queryConventions() {
        try {
            return PostgresConventions.read(queries, endpoint);
        } catch (SQLException e) {
            throw Failures.reading(endpoint, database, e);
        }
    }

    @Override
    public List<AccessGap> accessGaps(Scope scope) {
        List<AccessGap> gaps = new ArrayList<>();
        Map<String, Boolean> databases = new TreeMap<>();
        contentsConnections.inTransaction(
                database, here -> databases.putAll(Grants.databases(here, scope.within(endpoint.location()))));
        databases.forEach((name, open) -> {
            if (open) {
                contentsConnections.inTransaction(
                        name, there -> gaps.addAll(Grants.missingForRows(there, name, scope)));
            } else {
                gaps.add(new AccessGap(
                        AccessGap.Need.INVENTORY,
                        false,
                        "The database " + name + " cannot be opened.",
                        "GRANT CONNECT ON DATABASE " + Failures.quote(name) + " TO " + Failures.quote(endpoint.user())
                                + ";"));
            }
        });
        return gaps;
    }

    @Override
    public void cancel() {
        endpoint.cancel();
    }

    @Override
    public void close() {
        contentsConnections.close();
        queries.close();
    }
}
