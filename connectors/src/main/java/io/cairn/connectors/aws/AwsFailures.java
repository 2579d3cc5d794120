package io.cairn.connectors.aws;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Words the SDK's failures. The service's own text is left out, since it may repeat a key or a signature. */
public final class AwsFailures {
    private static final Set<String> BAD_LOGIN = Set.of(
            "InvalidAccessKeyId",
            "SignatureDoesNotMatch",
            "ExpiredToken",
            "InvalidToken",
            "ExpiredTokenException",
            "InvalidSignatureException",
            "MissingAuthenticationTokenException",
            "UnrecognizedClientException");

    private AwsFailures() {}

    /** Whether the SDK threw this. Loads none of its classes. */
    public static boolean isFromSdk(Throwable failure) {
        return failure.getClass().getName().startsWith("software.amazon.");
    }

    /** The failure of an attempt to do what {@code action} says, as in "read s3://bucket/key". */
    public static CairnException of(String action, Throwable failure) {
        String start = "Could not " + action + ": ";
        if (!(failure instanceof AwsServiceException refusal)) {
            Throwable root = failure;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            return root instanceof IOException
                    ? new CairnException(
                            ErrorCode.SOURCE_UNREACHABLE,
                            start + "the service did not answer (" + DriverMessages.firstLine(root)
                                    + "). Check the endpoint and the region.")
                    : new CairnException(ErrorCode.SOURCE_FAILED, start + DriverMessages.firstLine(failure) + ".");
        }
        String code =
                refusal.awsErrorDetails() == null || refusal.awsErrorDetails().errorCode() == null
                        ? "status " + refusal.statusCode()
                        : refusal.awsErrorDetails().errorCode();
        if (BAD_LOGIN.contains(code)) {
            return new CairnException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    start + "the keys were refused (" + code + "). Check access_key_id and secret_access_key.");
        }
        if (refusal.statusCode() == 403 || code.startsWith("AccessDenied")) {
            return new CairnException(
                    ErrorCode.PERMISSION_DENIED,
                    start + "access is denied. Give access_key_id and secret_access_key that allow it,"
                            + " or aws_credentials=default for this machine's own.");
        }
        if (refusal.statusCode() == 404) {
            return new CairnException(ErrorCode.SOURCE_NOT_FOUND, start + "it does not exist (" + code + ").");
        }
        return new CairnException(
                refusal.statusCode() >= 500 ? ErrorCode.SOURCE_UNREACHABLE : ErrorCode.SOURCE_FAILED,
                start + "the service answered " + code + ".");
    }
}
