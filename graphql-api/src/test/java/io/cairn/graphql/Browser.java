package io.cairn.graphql;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import tools.jackson.jr.ob.JSON;

/** A client of a running server, with cookies and perhaps a token. It follows no redirect by itself. */
final class Browser {
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();
    private final URI server;
    private final String token;

    Browser(GraphQlServer server, String token) {
        this.server = URI.create("http://127.0.0.1:" + server.address().getPort());
        this.token = token;
    }

    HttpResponse<String> send(String method, String path, Object json, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve(path))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        json == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(JSON.std.asString(json)));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> post(String document, String... headers) {
        return send(
                "POST",
                "/graphql",
                Map.of("query", document.replace('\'', '"').replace("~", "shop.store.main.")),
                headers);
    }

    Answer ask(String document) {
        return new Answer(JSON.std.mapFrom(post(document).body()));
    }

    int signIn(String name, String password) {
        return send("POST", "/api/v1/session", Map.of("name", name, "password", password))
                .statusCode();
    }
}
