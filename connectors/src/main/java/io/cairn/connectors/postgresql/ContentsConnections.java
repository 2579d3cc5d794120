package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.jdbc.TimedQuery;
import io.cairn.core.ErrorCode;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/** Reaches the rows in any database of a server: over the session's connection, or over one more. */
final class ContentsConnections implements AutoCloseable {
    /** What is done in a transaction. */
    interface Work {
        void run(Queries queries) throws SQLException;
    }

    private final Endpoint endpoint;
    private final String sessionDatabase;
    private final Queries sessionQueries;
    private String otherDatabase = "";
    private @Nullable Queries otherQueries;

    ContentsConnections(Endpoint endpoint, String sessionDatabase, Queries sessionQueries) {
        this.endpoint = endpoint;
        this.sessionDatabase = sessionDatabase;
        this.sessionQueries = sessionQueries;
    }

    /** The transaction only reads, and a failure's message holds no value. */
    void inTransaction(String database, Work work) {
        Queries queries = connect(database);
        try {
            try {
                Transactions.begin(queries, endpoint);
                work.run(queries);
            } finally {
                queries.rollback();
            }
        } catch (SQLException e) {
            throw TimedQuery.failure(code(e), e);
        }
    }

    private Queries connect(String database) {
        if (database.equals(sessionDatabase)) {
            return sessionQueries;
        }
        if (otherQueries == null || !database.equals(otherDatabase)) {
            close();
            try {
                otherQueries = endpoint.connect(database);
                otherDatabase = database;
            } catch (SQLException e) {
                throw Failures.connecting(endpoint, database, e);
            }
        }
        return otherQueries;
    }

    private static ErrorCode code(SQLException failure) {
        // A foreign table's server being down has a state of the same class as a lost connection.
        boolean fromServer = failure instanceof PSQLException error && error.getServerErrorMessage() != null;
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        if (Failures.isConnectionLost(failure) && !(fromServer && state.startsWith("08"))) {
            return ErrorCode.SOURCE_UNREACHABLE;
        }
        return switch (state) {
            case "42501" -> ErrorCode.PERMISSION_DENIED;
            case "42P01", "42703" -> ErrorCode.SOURCE_NOT_FOUND;
            case "55P03", "57014" -> ErrorCode.SOURCE_TIMEOUT;
            default -> ErrorCode.SOURCE_FAILED;
        };
    }

    /** Leaves the session's own connection open. */
    @Override
    public void close() {
        if (otherQueries != null) {
            otherQueries.close();
            otherQueries = null;
        }
    }
}
