package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.aws.AwsFailures;
import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;
import org.jspecify.annotations.Nullable;

/** Words the failures of catalogs and storage. */
final class Failures {
    private static final int LONGEST_DETAIL = 300;

    private Failures() {}

    /** The failure of an attempt to do what {@code action} says. Not for work on rows, whose values it might show. */
    static CairnException of(Lakehouse lakehouse, String action, Exception failure) {
        return known(lakehouse, action, failure)
                .orElseGet(() -> new CairnException(
                        ErrorCode.SOURCE_FAILED, "Could not " + action + ": " + detail(lakehouse, failure) + "."));
    }

    /** As {@link #of}, but without a reader's own words. */
    static CairnException ofRows(Lakehouse lakehouse, String action, Exception failure) {
        return known(lakehouse, action, failure)
                .orElseGet(() -> new CairnException(
                        ErrorCode.SOURCE_FAILED,
                        "Could not " + action + ": a file is damaged or in a form that Cairn cannot read ("
                                + failure.getClass().getSimpleName() + ")."));
    }

    /** The same failure, laid at the target's door. */
    static CairnException ofTarget(CairnException failure) {
        return failure.code() == ErrorCode.SOURCE_FAILED
                ? new CairnException(ErrorCode.TARGET_FAILED, failure.getMessage())
                : failure;
    }

    /** Whether a request was turned down, and so certainly had no effect. */
    static boolean isRefusal(Lakehouse lakehouse, Exception failure) {
        ErrorCode code = of(lakehouse, "commit", failure).code();
        return !(failure instanceof CommitStateUnknownException)
                && (code == ErrorCode.PERMISSION_DENIED || code == ErrorCode.AUTHENTICATION_FAILED);
    }

    private static Optional<CairnException> known(Lakehouse lakehouse, String action, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CairnException worded) {
                return Optional.of(worded);
            }
            if (AwsFailures.isFromSdk(cause)) {
                return Optional.of(AwsFailures.of(action, cause));
            }
            ErrorCode code = code(cause);
            if (code != null) {
                return Optional.of(new CairnException(
                        code, "Could not " + action + ": " + detail(lakehouse, cause) + "." + cure(code)));
            }
        }
        return Optional.empty();
    }

    private static @Nullable ErrorCode code(Throwable cause) {
        String state = cause instanceof SQLException sql ? requireNonNullElse(sql.getSQLState(), "XX") : "";
        if (cause instanceof NotAuthorizedException || state.startsWith("28")) {
            return ErrorCode.AUTHENTICATION_FAILED;
        }
        if (cause instanceof ForbiddenException || cause instanceof AccessDeniedException || state.equals("42501")) {
            return ErrorCode.PERMISSION_DENIED;
        }
        if (cause instanceof SocketException
                || cause instanceof UnknownHostException
                || cause instanceof SocketTimeoutException
                || cause instanceof SSLException
                || cause instanceof ServiceUnavailableException
                || cause.getClass().getSimpleName().equals("NoHttpResponseException")
                || state.startsWith("08")) {
            return ErrorCode.SOURCE_UNREACHABLE;
        }
        if ((cause instanceof NotFoundException && !(cause instanceof MetadataFiles.Unreadable))
                || state.equals("3D000")) {
            return ErrorCode.SOURCE_NOT_FOUND;
        }
        return state.isEmpty()
                        && !(cause instanceof FileSystemException)
                        && !(cause instanceof BadRequestException)
                        && !String.valueOf(cause.getMessage()).startsWith("No space left")
                ? null
                : ErrorCode.SOURCE_FAILED;
    }

    private static String cure(ErrorCode code) {
        return switch (code) {
            case AUTHENTICATION_FAILED -> " Check the token, credential or password.";
            case PERMISSION_DENIED -> " Grant this login access to it.";
            case SOURCE_UNREACHABLE -> " Check the host and port, and that the catalog is running.";
            default -> "";
        };
    }

    /** A server may repeat what it was sent. */
    private static String detail(Lakehouse lakehouse, Throwable failure) {
        String detail = DriverMessages.firstLine(failure);
        Address given = Address.of("iceberg", null, "", null, "").withParameters(lakehouse.properties());
        for (String secret : given.secrets().values()) {
            detail = detail.replace(secret, "***").replace(secret.replaceFirst("^[^:]*:(?=.)", ""), "***");
        }
        return detail.length() > LONGEST_DETAIL ? detail.substring(0, LONGEST_DETAIL) + "…" : detail;
    }
}
