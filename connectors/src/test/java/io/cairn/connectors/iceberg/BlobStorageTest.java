package io.cairn.connectors.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cairn.connectors.DirectLoad;
import io.cairn.connectors.DirectLoad.Rows;
import io.cairn.connectors.Inspected;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.load.Strategy;
import io.cairn.core.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a stand-in for both services, which is busy now and then, and cuts some downloads short. */
class BlobStorageTest {
    private final Map<String, byte[]> objects = new ConcurrentHashMap<>();
    private final AtomicInteger requests = new AtomicInteger();

    @TempDir
    Path folder;

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        byte[] sent = exchange.getRequestBody().readAllBytes();
        byte[] object = objects.get(path);
        int number = requests.incrementAndGet();
        boolean allowed = "sv=1&sig=secret".equals(exchange.getRequestURI().getQuery())
                || "Bearer secret".equals(exchange.getRequestHeaders().getFirst("Authorization"));
        if (!allowed || number % 17 == 0) {
            exchange.sendResponseHeaders(allowed ? 503 : 403, -1);
        } else if (exchange.getRequestMethod().equals("PUT")) {
            objects.put(path, sent);
            exchange.sendResponseHeaders(201, -1);
        } else if (object == null || exchange.getRequestMethod().equals("DELETE")) {
            exchange.sendResponseHeaders(objects.remove(path) == null ? 404 : 202, -1);
        } else if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", Integer.toString(object.length));
            exchange.sendResponseHeaders(200, -1);
        } else {
            int from = Integer.parseInt(
                    exchange.getRequestHeaders().getFirst("Range").replaceAll("\\D", ""));
            int count = (object.length - from) / (number % 5 == 0 ? 2 : 1);
            exchange.sendResponseHeaders(206, count);
            exchange.getResponseBody().write(object, from, count);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "abfss://box@harbour.dfs.core.windows.net/my lake&adls.connection-string.harbour=URL&adls.sas-token.harbour.dfs.core.windows.net=sv=1%26sig=secret",
                "gs://box/my lake&gcs.service.host=URL&gcs.oauth2.token=secret"
            })
    void loadsAndCrawls(String storage) {
        String address = "iceberg+jdbc://" + folder + "/c.db?warehouse="
                + storage.replace(
                        "URL", "http://127.0.0.1:" + server.getAddress().getPort());
        try (DirectLoad load = new DirectLoad(address, folder)) {
            load.write("sea.buoys", Strategy.REPLACE, Rows.of("id int64; label string", "1|a", "2|b"));
            load.write("sea.buoys", Strategy.MERGE, Rows.of("id int64; label string", "2|new"));
        }

        assertThat(objects.keySet()).allMatch(path -> path.startsWith("/box/my lake/sea/buoys/"));
        assertThat(Inspected.of(address, "buoys").sample())
                .containsExactlyInAnyOrder(List.of("1", "a"), List.of("2", "new"));
        assertThat(Address.parse(address).toString()).doesNotContain("secret");
        assertThat(RecordedInventory.of(address + "-expired").failed.get(List.of("sea", "buoys")))
                .hasMessageContaining("is denied")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aTokenGoesOnlyToAzure() {
        Map<String, String> token = Map.of("adls.token", "secret");

        assertThat(BlobUrls.of("abfss://box@harbour.dfs.core.windows.net/a=b%2F c", token)
                        .url())
                .isEqualTo("https://harbour.blob.core.windows.net/box/a%3Db%252F%20c");
        assertThatThrownBy(() -> BlobUrls.of("abfss://box@harbour.dfs.elsewhere.example/a", token))
                .hasMessageContaining("no storage service");
    }
}
