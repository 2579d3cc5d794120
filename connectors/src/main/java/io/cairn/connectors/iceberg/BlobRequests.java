package io.cairn.connectors.iceberg;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/** Sends one object's requests, and tries again after a passing fault. */
record BlobRequests(String location, BlobUrls.Blob blob) {
    static final int TRIES = 4;

    /**
     * Returns the connection once it has answered with success.
     *
     * @param body the file to send, if any
     * @throws NotFoundException if there is no such object
     */
    HttpURLConnection send(String method, Map<String, String> headers, @Nullable Path body) {
        for (int tries = 1; ; tries++) {
            String fault;
            try {
                HttpURLConnection connection = open(method, headers, body);
                int status = connection.getResponseCode();
                if (status / 100 == 2) {
                    return connection;
                }
                connection.disconnect();
                requirePassing(status);
                fault = "status " + status;
            } catch (IOException e) {
                // Its message may hold the URL.
                fault = e.getClass().getSimpleName();
            }
            if (tries == TRIES) {
                throw unreachable(fault);
            }
            LockSupport.parkNanos(Duration.ofMillis(100L << tries).toNanos());
        }
    }

    CairnException unreachable(String fault) {
        return new CairnException(
                ErrorCode.SOURCE_UNREACHABLE, "The storage did not answer for " + location + " (" + fault + ").");
    }

    private HttpURLConnection open(String method, Map<String, String> headers, @Nullable Path body) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) new URL(blob.url()).openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(10_000);
        connection.setReadTimeout(60_000);
        blob.headers().forEach(connection::setRequestProperty);
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setDoOutput(true);
            connection.setFixedLengthStreamingMode(Files.size(body));
            try (OutputStream sent = connection.getOutputStream()) {
                Files.copy(body, sent);
            }
        }
        return connection;
    }

    private void requirePassing(int status) {
        if (status == 404) {
            throw new NotFoundException("the file %s is missing", location);
        }
        if (status == 401 || status == 403) {
            throw new CairnException(
                    ErrorCode.PERMISSION_DENIED,
                    "Access to " + location
                            + " is denied. Have the catalog vend credentials, or give adls.sas-token.ACCOUNT or gcs.oauth2.token.");
        }
        if (status < 500 && status != 408 && status != 429) {
            throw new CairnException(
                    ErrorCode.SOURCE_FAILED, "The storage answered status " + status + " for " + location + ".");
        }
    }
}
