package io.cairn.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** A real Vault in development mode, on loopback. It has a KV engine of version 2 at {@code secret/}. */
public final class TestVault implements AutoCloseable {
    public static final String TOKEN = "peat-hag-93";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;
    private final Process server;

    /** Ask for it in a test or a {@code @Before} method, since it may skip. */
    public TestVault(Path folder) throws IOException {
        String program = CondaPrograms.find("vault", "vault").toString();
        String listen;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            listen = "127.0.0.1:" + free.getLocalPort();
        }
        url = "http://" + listen;
        Path log = folder.resolve("vault.log");
        server = new ProcessBuilder(
                        program,
                        "server",
                        "-dev",
                        "-dev-no-store-token",
                        "-dev-root-token-id=" + TOKEN,
                        "-dev-listen-address=" + listen)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Instant deadline = Instant.now().plusSeconds(90);
        while (post("secret/data/ready", "{\"data\": {}}") != 200) {
            if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                close();
                throw new IllegalStateException("Vault did not start:\n" + Files.readString(log));
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    public String url() {
        return url;
    }

    /** Returns the status, or 0 if nothing answers. */
    public int post(String route, String json) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/v1/" + route))
                .header("X-Vault-Token", TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null ? response.statusCode() : 0)
                .join();
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
