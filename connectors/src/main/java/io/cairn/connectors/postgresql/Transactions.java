package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import java.sql.SQLException;

/** The settings under which the catalog is read. They last for one transaction, so a pooled connection keeps none. */
final class Transactions {
    /** Names print in full, and nothing that a user made can stand in for a built-in function or operator. */
    static final String QUALIFIED_NAMES = "pg_catalog";

    /** Names print as psql shows them by default. Queries under it qualify functions and compare like types only. */
    static final String FAMILIAR_NAMES = "pg_catalog, public";

    private Transactions() {}

    /** Starts a transaction with one snapshot, in which constants print alike for every login and machine. */
    static void begin(Queries queries, Endpoint endpoint) throws SQLException {
        queries.execute("set transaction isolation level repeatable read, read only");
        queries.execute("""
                select pg_catalog.set_config('search_path', '%s', true),
                       pg_catalog.set_config('statement_timeout', '%ss', true),
                       pg_catalog.set_config('idle_in_transaction_session_timeout', '0', true),
                       pg_catalog.set_config('timezone', 'UTC', true),
                       pg_catalog.set_config('intervalstyle', 'postgres', true),
                       pg_catalog.set_config('jit', 'off', true)
                """.formatted(QUALIFIED_NAMES, endpoint.statementSeconds()));
    }

    static void printNames(Queries queries, String searchPath) throws SQLException {
        queries.execute("set local search_path = " + searchPath);
    }
}
