package io.cairn.connectors.snowflake;

import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.ErrorCode;
import java.sql.SQLException;
import java.util.Set;

/** Explains Snowflake's errors by their numbers. Their texts are not passed on, since they quote values. */
final class SnowflakeFailures {
    static final String NO_WAREHOUSE =
            "Snowflake has no warehouse to run on. Add warehouse= to the address, and grant the role USAGE on it.";

    private static final Set<Integer> BAD_KEY = Set.of(200045, 200047);
    private static final Set<Integer> BAD_ROLE = Set.of(390186, 390189);
    private static final Set<Integer> NETWORK = Set.of(200015, 200016);
    private static final Set<Integer> NETWORK_POLICY = Set.of(390422, 390432);

    private SnowflakeFailures() {}

    static WarehouseFailure connecting(String server, SQLException failure) {
        int number = failure.getErrorCode();
        if (BAD_KEY.contains(number)) {
            return new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The private_key cannot be read. Give an RSA key in PKCS #8 form, and check private_key_passphrase.");
        }
        if (BAD_ROLE.contains(number)) {
            return new WarehouseFailure(
                    ErrorCode.PERMISSION_DENIED,
                    "Snowflake does not give this user the role in the address. Check its name, or run GRANT ROLE.");
        }
        if (NETWORK_POLICY.contains(number)) {
            return new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "Snowflake's network policy refuses this machine (error " + number
                            + "). Give the user a policy that allows it.");
        }
        return isSignIn(number)
                ? new WarehouseFailure(
                        ErrorCode.AUTHENTICATION_FAILED,
                        "Snowflake refused the sign-in (error " + number
                                + "). Check the user and the password, key or token, and that it has not expired.")
                : new WarehouseFailure(
                        ErrorCode.SOURCE_UNREACHABLE,
                        "Snowflake does not answer at " + server + " (error " + number
                                + "). Check the account's name and the network.");
    }

    static WarehouseFailure running(SQLException failure) {
        int number = failure.getErrorCode();
        if (isSignIn(number)) {
            return new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The sign-in to Snowflake expired or was revoked (error " + number
                            + "). Renew the token or key, and run again.");
        }
        if (NETWORK.contains(number)) {
            return new WarehouseFailure(
                    ErrorCode.SOURCE_UNREACHABLE, "The connection to Snowflake was lost. Run again.");
        }
        return switch (number) {
            case 2003, 2043 ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_NOT_FOUND,
                        "It does not exist, or the role has no grant on it (Snowflake error " + number + ").");
            case 3001 ->
                new WarehouseFailure(
                        ErrorCode.PERMISSION_DENIED,
                        "The role lacks a privilege (Snowflake error 3001). The documentation lists the least grants.");
            case 606 -> new WarehouseFailure(ErrorCode.SOURCE_UNREACHABLE, NO_WAREHOUSE);
            case 604, 630 ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_TIMEOUT,
                        "A query ran out of time or was cancelled. Raise statement_timeout in the address.");
            case 90030, 90153 ->
                new WarehouseFailure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Snowflake finds the listing too large. Narrow the crawl with filters.");
            case 100072 ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_FAILED, "Snowflake refused a null in a NOT NULL column (error 100072).");
            default ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_FAILED,
                        "Snowflake refused a statement (error " + number + ", SQLSTATE " + failure.getSQLState()
                                + "). Its query history has the reason, under the query tag cairn.");
        };
    }

    private static boolean isSignIn(int number) {
        return number >= 390_000 && number < 400_000;
    }
}
