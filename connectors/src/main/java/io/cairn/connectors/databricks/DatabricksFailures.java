package io.cairn.connectors.databricks;

import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.ErrorCode;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains Databricks' errors by their states and classes. Their texts are not passed on, since they quote values. */
final class DatabricksFailures {
    private static final Pattern ERROR_CLASS = Pattern.compile("FAILED\\. Error Message: \\[([A-Z]+(?:[_.][A-Z]+)+)]");

    private DatabricksFailures() {}

    static WarehouseFailure connecting(String server, SQLException failure) {
        if (hasCause(failure, "Unauthenticated", "PermissionDenied")) {
            return new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "Databricks refused the sign-in. Check that the token has not expired, and that the login has CAN USE on the warehouse.");
        }
        return hasCause(failure, "NotFound", "ResourceDoesNotExist", "InvalidParameterValue")
                ? new WarehouseFailure(
                        ErrorCode.SOURCE_NOT_FOUND,
                        "Databricks has no such SQL warehouse at " + server + ". Check http_path.")
                : unreachable(server);
    }

    static WarehouseFailure unreachable(String server) {
        return new WarehouseFailure(
                ErrorCode.SOURCE_UNREACHABLE,
                "Databricks does not answer at " + server + ". Check the workspace's host and the network.");
    }

    static WarehouseFailure running(SQLException failure) {
        if (hasCause(failure, "Unauthenticated", "PermissionDenied")) {
            return new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The sign-in to Databricks expired or was revoked. Renew the token, and run again.");
        }
        if (failure instanceof SQLTimeoutException) {
            return new WarehouseFailure(
                    ErrorCode.SOURCE_TIMEOUT, "A query ran out of time. Raise statement_timeout in the address.");
        }
        if (hasCause(failure, "IOException", "DatabricksException")) {
            return new WarehouseFailure(
                    ErrorCode.SOURCE_UNREACHABLE, "The connection to Databricks was lost. Run again.");
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        if (message.contains("returned too much data")) {
            return new WarehouseFailure(
                    ErrorCode.LIMIT_EXCEEDED, "Databricks finds the listing too large. Narrow the crawl with filters.");
        }
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        return switch (state) {
            case "42501" ->
                new WarehouseFailure(
                        ErrorCode.PERMISSION_DENIED,
                        "The login lacks a privilege (Databricks SQLSTATE 42501). The documentation lists the least grants.");
            case "42P01", "42704" ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_NOT_FOUND,
                        "It does not exist, or the login has no grant on it (Databricks SQLSTATE " + state + ").");
            case "2D521" ->
                new WarehouseFailure(
                        ErrorCode.CONFLICT, "Another writer changed the table at the same time. Run again.");
            default ->
                new WarehouseFailure(
                        ErrorCode.SOURCE_FAILED,
                        "Databricks refused a statement (" + errorClass(message) + "SQLSTATE " + state
                                + "). Its query history has the reason, under the tag application:cairn.");
        };
    }

    /** Only what stands at the start of the warehouse's own message, where no value can. */
    private static String errorClass(String message) {
        Matcher found = ERROR_CLASS.matcher(message);
        return found.find() ? found.group(1) + ", " : "";
    }

    /** By name, since the driver's classes are in a loader of their own. */
    private static boolean hasCause(Throwable failure, String... classes) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            for (Class<?> type = cause.getClass(); type != null; type = type.getSuperclass()) {
                if (List.of(classes).contains(type.getSimpleName())) {
                    return true;
                }
            }
        }
        return false;
    }
}
