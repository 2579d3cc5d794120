package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.CairnException;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists a server's databases and reads those in scope, each through a connection of its own. */
final class ServerInventory {
    static final String NO_ACCESS = "the login may not connect to it";

    private static final String MAINTENANCE_DATABASE = "postgres";

    private static final String DATABASES = """
            select oid, datname, pg_get_userbyid(datdba) as owner, shobj_description(oid, 'pg_database') as comment,
                   datallowconn and has_database_privilege(oid, 'connect') as open
            from pg_database
            where not datistemplate or datname::text = ?
            order by datname
            """;

    private final Endpoint endpoint;
    private final String connectedDatabase;
    private final Queries connected;
    private final Listing listing;

    ServerInventory(Endpoint endpoint, String connectedDatabase, Queries connected, Listing listing) {
        this.endpoint = endpoint;
        this.connectedDatabase = connectedDatabase;
        this.connected = connected;
        this.listing = listing;
    }

    void read() throws SQLException {
        List<ContainerDefinition> databases = new ArrayList<>();
        Set<String> closed = new HashSet<>();
        Transactions.begin(connected, endpoint);
        connected.forEach(
                DATABASES,
                row -> {
                    String name = row.getString("datname");
                    databases.add(new ContainerDefinition(
                            ContainerKind.DATABASE,
                            name,
                            row.getString("oid"),
                            row.getString("comment"),
                            row.getString("owner")));
                    if (!row.getBoolean("open")) {
                        closed.add(name);
                    }
                },
                endpoint.database().orElse(""));
        if (isInUnusedMaintenanceDatabase()) {
            databases.removeIf(database -> database.name().equals(MAINTENANCE_DATABASE));
        }
        connected.rollback();

        for (ContainerDefinition database : listing.containers(List.of(), databases)) {
            if (endpoint.database().isPresent()) {
                read(connected, database);
            } else if (closed.contains(database.name())) {
                listing.sink().skipped(List.of(database.name()), NO_ACCESS);
            } else {
                readOneOfMany(database);
            }
        }
    }

    private boolean isInUnusedMaintenanceDatabase() throws SQLException {
        if (endpoint.database().isPresent() || !connectedDatabase.equals(MAINTENANCE_DATABASE)) {
            return false;
        }
        try {
            return !Relations.anyMadeByUsers(connected);
        } catch (SQLException e) {
            if (!Failures.isRefusal(e)) {
                throw e;
            }
            // It may hold tables, so it stays listed; reading it reports the missing grant.
            return false;
        }
    }

    private void readOneOfMany(ContainerDefinition database) {
        List<String> path = List.of(database.name());
        Queries queries;
        try {
            queries = endpoint.connect(database.name());
        } catch (SQLException e) {
            if (Failures.isRefusal(e)) {
                listing.sink().skipped(path, NO_ACCESS);
            } else {
                fail(path, e, Failures.connecting(endpoint, database.name(), e));
            }
            return;
        }
        try (queries) {
            read(queries, database);
        } catch (SQLException e) {
            fail(path, e, Failures.reading(endpoint, database.name(), e));
        }
    }

    private void fail(List<String> path, SQLException cause, CairnException explained) {
        if (Failures.isConnectionLost(cause)) {
            throw explained;
        }
        listing.sink().failed(path, explained);
    }

    private void read(Queries queries, ContainerDefinition database) throws SQLException {
        Transactions.begin(queries, endpoint);
        new DatabaseInventory(queries, database, listing).read();
        queries.rollback();
    }
}
