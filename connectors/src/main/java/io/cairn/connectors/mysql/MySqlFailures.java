package io.cairn.connectors.mysql;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.load.ValueException;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.sql.SQLException;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the driver's failures into one line. The server's words are used only where it quotes no value. */
final class MySqlFailures {
    private static final int NO_SUCH_DATABASE = 1049;
    private static final int NO_SUCH_TABLE = 1146;
    private static final Set<Integer> DENIED = Set.of(1044, 1142, 1143, 1227, 1345, 1370);
    private static final Set<Integer> TIMED_OUT = Set.of(1205, 1213, 1317, 1969, 3024);
    /** Nulls, defaults, full disks, row sizes, foreign keys, checks, read-only servers and packet sizes. */
    private static final Set<Integer> PLAIN =
            Set.of(1048, 1364, 1021, 1114, 1117, 1118, 1451, 1452, 3819, 4025, 1290, 1792, 1153, 1356, 3105, 1906);

    private static final Pattern PLACE = Pattern.compile("for column (?:`.*`\\.)?[`'](.*)[`'] at row (\\d+)$");

    private MySqlFailures() {}

    static boolean isConnectionLost(SQLException failure) {
        return state(failure).startsWith("08") || failure instanceof java.sql.SQLNonTransientConnectionException;
    }

    static boolean isDenied(SQLException failure) {
        return DENIED.contains(failure.getErrorCode());
    }

    static CairnException connecting(Server server, SQLException failure) {
        String name = "MySQL at " + server.hostAndPort();
        if (state(failure).startsWith("28")) {
            return new CairnException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    name + " refused the login '" + server.user()
                            + "'. Check the user name, the password and the hosts that it may come from.");
        }
        String database = server.database().orElse("");
        if (failure.getErrorCode() == NO_SUCH_DATABASE) {
            return new CairnException(
                    ErrorCode.SOURCE_NOT_FOUND,
                    name + " has no database '" + database + "'. Check the name, or leave it out.");
        }
        if (isDenied(failure)) {
            return new CairnException(
                    ErrorCode.PERMISSION_DENIED,
                    "The login '" + server.user() + "' has no permission to open the database '" + database
                            + "'. Run: GRANT SELECT, SHOW VIEW ON " + Server.quote(database) + ".* TO "
                            + Server.quote(server.user()));
        }
        return new CairnException(
                ErrorCode.SOURCE_UNREACHABLE,
                "Cannot connect to " + name + ": "
                        + words(failure).replaceFirst("^Socket fail to connect to \\S+\\s*", "")
                        + ". Check the host, the port and sslmode, and that the server is running.");
    }

    static ErrorCode code(SQLException failure, ErrorCode otherwise) {
        if (isConnectionLost(failure)) {
            return ErrorCode.SOURCE_UNREACHABLE;
        }
        if (isDenied(failure)) {
            return ErrorCode.PERMISSION_DENIED;
        }
        if (TIMED_OUT.contains(failure.getErrorCode())) {
            return ErrorCode.SOURCE_TIMEOUT;
        }
        return failure.getErrorCode() == NO_SUCH_TABLE ? ErrorCode.SOURCE_NOT_FOUND : otherwise;
    }

    static CairnException reading(Server server, SQLException failure) {
        return explain(server, "read the source", ErrorCode.SOURCE_FAILED, failure);
    }

    static CairnException writing(Server server, SQLException failure) {
        return explain(server, "write the target", ErrorCode.TARGET_FAILED, failure);
    }

    /** Names the row and the column, if the server refused one value of an INSERT. */
    static CairnException inserting(Server server, SQLException failure, IntToLongFunction rowNumbers) {
        Matcher place = PLACE.matcher(requireNonNullElse(failure.getMessage(), ""));
        return place.find()
                ? new ValueException("does not fit its column")
                        .at(rowNumbers.applyAsLong(Integer.parseInt(place.group(2)) - 1), place.group(1))
                : writing(server, failure);
    }

    private static CairnException explain(Server server, String task, ErrorCode otherwise, SQLException failure) {
        ErrorCode code = code(failure, otherwise);
        if (code == ErrorCode.SOURCE_UNREACHABLE) {
            return new CairnException(
                    code,
                    "The connection to MySQL at " + server.hostAndPort()
                            + " was lost. Check the server, the network and max_allowed_packet, then run again.");
        }
        boolean plain = code != otherwise
                || state(failure).startsWith("42")
                || state(failure).startsWith("3D")
                || PLAIN.contains(failure.getErrorCode());
        String cause = plain
                ? words(failure)
                : (failure.getErrorCode() == 1062
                                ? "a row repeats a unique key"
                                : "it raised an error that may quote a value")
                        + " (error " + failure.getErrorCode() + ")";
        return new CairnException(code, "MySQL could not " + task + ": " + cause + ".");
    }

    private static String words(SQLException failure) {
        return DriverMessages.firstLine(failure).replaceFirst("^\\(conn=\\d+\\) ", "");
    }

    private static String state(SQLException failure) {
        return requireNonNullElse(failure.getSQLState(), "");
    }
}
