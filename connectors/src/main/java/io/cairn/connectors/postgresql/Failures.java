package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Turns the driver's failures into one line with the cause and the cure. */
final class Failures {
    private static final String NOT_AUTHORISED = "28000";
    private static final String WRONG_PASSWORD = "28P01";
    private static final String NO_SUCH_DATABASE = "3D000";
    private static final String NO_PRIVILEGE = "42501";
    private static final String LOCK_TIMEOUT = "55P03";
    private static final String CANCELLED = "57014";

    private Failures() {}

    /** Whether the connection or the whole server is gone, so that no further query can work. */
    static boolean isConnectionLost(SQLException failure) {
        return state(failure).startsWith("08") || state(failure).startsWith("57P");
    }

    /** Whether the server is well, but keeps this login out of one database. */
    static boolean isRefusal(SQLException failure) {
        return state(failure).equals(NO_PRIVILEGE) || state(failure).equals(NOT_AUTHORISED);
    }

    static boolean isMissingDatabase(SQLException failure) {
        return state(failure).equals(NO_SUCH_DATABASE);
    }

    /** Whether the failure is one that a lock on one table, or its being dropped just now, can cause. */
    static boolean concernsOneTable(SQLException failure) {
        return !isConnectionLost(failure) && !state(failure).equals(CANCELLED);
    }

    static CairnException connecting(Endpoint endpoint, String database, SQLException failure) {
        String server = "PostgreSQL at " + endpoint.hostAndPort();
        String login = "'" + endpoint.user() + "'";
        return switch (state(failure)) {
            case WRONG_PASSWORD ->
                new CairnException(
                        ErrorCode.AUTHENTICATION_FAILED,
                        server + " refused the password of " + login + ". Check the user name and the password.",
                        failure);
            case NOT_AUTHORISED ->
                new CairnException(
                        ErrorCode.AUTHENTICATION_FAILED,
                        server + " refused the login: " + DriverMessages.firstLine(failure)
                                + ". Check the user name, sslmode and pg_hba.conf.",
                        failure);
            case NO_SUCH_DATABASE ->
                new CairnException(
                        ErrorCode.SOURCE_NOT_FOUND,
                        server + " has no database '" + database
                                + "'. Check the name, or leave it out to crawl them all.",
                        failure);
            case NO_PRIVILEGE ->
                new CairnException(
                        ErrorCode.PERMISSION_DENIED,
                        "The login " + login + " has no permission to open the database '" + database
                                + "'. Run: GRANT CONNECT ON DATABASE " + quote(database) + " TO "
                                + quote(endpoint.user()),
                        failure);
            default -> unconnected(endpoint, server, failure);
        };
    }

    private static CairnException unconnected(Endpoint endpoint, String server, SQLException failure) {
        if (!endpoint.hasPassword() && DriverMessages.firstLine(failure).contains("no password")) {
            return new CairnException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    server + " wants a password for '" + endpoint.user()
                            + "'. Give it as in postgresql://user:password@host/database.",
                    failure);
        }
        Throwable cause = failure.getCause();
        String problem;
        if (cause instanceof UnknownHostException) {
            problem = "the host name is unknown. Check its spelling";
        } else if (cause instanceof SocketTimeoutException) {
            problem = "it did not answer in time. Check the host, the port and any firewall, or raise connect_timeout";
        } else if (cause instanceof SSLException
                || DriverMessages.firstLine(failure).contains("SSL")) {
            problem = DriverMessages.firstLine(failure) + ". Check sslmode and the certificates";
        } else if (cause instanceof IOException) {
            problem = DriverMessages.firstLine(cause) + ". Check the host and the port, and that the server is running";
        } else {
            problem = DriverMessages.firstLine(failure);
        }
        return new CairnException(
                ErrorCode.SOURCE_UNREACHABLE, "Cannot connect to " + server + ": " + problem + ".", failure);
    }

    static CairnException reading(Endpoint endpoint, String database, SQLException failure) {
        if (isConnectionLost(failure)) {
            return new CairnException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "The connection to PostgreSQL at " + endpoint.hostAndPort()
                            + " was lost. Check the server and the network, then crawl again.",
                    failure);
        }
        String problem =
                "The database '" + database + "' could not be read: " + DriverMessages.firstLine(failure) + ".";
        return switch (state(failure)) {
            case NO_PRIVILEGE ->
                new CairnException(
                        ErrorCode.PERMISSION_DENIED,
                        problem + " Grant " + quote(endpoint.user())
                                + " SELECT on that table, or EXECUTE on that function, in pg_catalog.",
                        failure);
            case CANCELLED ->
                new CairnException(
                        ErrorCode.SOURCE_TIMEOUT,
                        problem + " The limit is " + endpoint.statementSeconds()
                                + " s; raise it with ?statement_timeout=SECONDS.",
                        failure);
            default -> new CairnException(ErrorCode.SOURCE_FAILED, problem, failure);
        };
    }

    /** For a table or view whose definition the server could not print. */
    static CairnException printing(SQLException failure) {
        return state(failure).equals(LOCK_TIMEOUT)
                ? new CairnException(
                        ErrorCode.SOURCE_TIMEOUT,
                        "Another session holds an exclusive lock on it, or on a table that it reads. Crawl again later.",
                        failure)
                : changedMeanwhile(DriverMessages.firstLine(failure));
    }

    static CairnException changedMeanwhile(String symptom) {
        return new CairnException(
                ErrorCode.SOURCE_FAILED,
                "Its definition could not be read (" + symptom + "). If it was being changed or dropped, crawl again.");
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    private static String state(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }
}
