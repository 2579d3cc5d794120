package io.cairn.connectors.databricks;

import io.cairn.connectors.warehouse.Json;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** OAuth sign-in with a client's id and secret. Only the workspace itself is asked, and its tokens are renewed in time. */
final class ServicePrincipal {
    private static final String ACCESS_TOKEN = "Auth_AccessToken";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final HttpClient http =
            HttpClient.newBuilder().connectTimeout(TIMEOUT).build();
    private final HttpRequest request;
    private volatile Duration lifetime = Duration.ofHours(1);

    ServicePrincipal(URI endpoint, String id, String secret) {
        this.request = HttpRequest.newBuilder(endpoint)
                .timeout(TIMEOUT)
                .header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString((id + ":" + secret).getBytes(StandardCharsets.UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("grant_type=client_credentials&scope=all-apis"))
                .build();
    }

    /** The driver's settings for a new token. */
    Map<String, String> signIn() {
        return Map.of("AuthMech", "11", "Auth_Flow", "0", ACCESS_TOKEN, token());
    }

    /** Gives the connection a new token three times in each token's life, until it is closed. */
    void keepSignedIn(Connection connection) {
        CompletableFuture.delayedExecutor(lifetime.toMillis() / 3, TimeUnit.MILLISECONDS)
                .execute(() -> {
                    try {
                        if (!connection.isClosed()) {
                            keepSignedIn(connection);
                            connection.setClientInfo(ACCESS_TOKEN, token());
                        }
                    } catch (SQLException | WarehouseFailure e) {
                        // The next turn tries again. If the token runs out first, a statement reports that.
                    }
                });
    }

    private String token() {
        HttpResponse<String> response;
        try {
            response = http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw DatabricksFailures.unreachable(request.uri().getAuthority());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarehouseFailure(ErrorCode.CANCELLED, "The run was cancelled.");
        }
        if (response.statusCode() >= 500) {
            throw DatabricksFailures.unreachable(request.uri().getAuthority());
        }
        if (response.statusCode() != 200) {
            throw new WarehouseFailure(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "Databricks refused the client_id and client_secret (HTTP " + response.statusCode()
                            + "). Check them, and that the secret has not expired.");
        }
        Json answer = Json.parse(response.body());
        if (answer.get("expires_in").text().matches("[1-9]\\d{0,8}")) {
            lifetime =
                    Duration.ofSeconds(Long.parseLong(answer.get("expires_in").text()));
        }
        return answer.get("access_token").text();
    }
}
