package io.cairn.testing.warehouse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP server on a loopback port, with the sessions that drivers have opened and the chunks that they may fetch. */
abstract class Wire {
    static final JsonMapper JSON = JsonMapper.builder().build();

    /** The body is bytes, or what is to be sent as JSON. */
    record Reply(int status, Object body) {}

    final Account account;
    final Map<String, SqlSession> sessions = new ConcurrentHashMap<>();
    final ExecutorService threads = Executors.newCachedThreadPool();

    private final Map<String, Supplier<byte[]>> chunks = new ConcurrentHashMap<>();
    private final HttpServer server;

    Wire(Account account) {
        this.account = account;
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    abstract Reply answer(HttpExchange request, byte[] body) throws IOException;

    final void start() {
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    final String hostAndPort() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** The address from which a chunk can be fetched, as from cloud storage. */
    final String offer(Supplier<byte[]> chunk) {
        String path = "/chunks/" + UUID.randomUUID();
        chunks.put(path, chunk);
        return "http://" + hostAndPort() + path;
    }

    static String header(HttpExchange request, String name) {
        return Objects.requireNonNullElse(request.getRequestHeaders().getFirst(name), "");
    }

    private void handle(HttpExchange request) throws IOException {
        try (request;
                InputStream body = request.getRequestMethod().equals("POST")
                                && header(request, "Content-Encoding").equals("gzip")
                        ? new GZIPInputStream(request.getRequestBody())
                        : request.getRequestBody()) {
            Reply reply;
            try {
                Supplier<byte[]> chunk = chunks.get(request.getRequestURI().getPath());
                reply = chunk != null ? new Reply(200, chunk.get()) : answer(request, body.readAllBytes());
            } catch (RuntimeException e) {
                System.getLogger(Wire.class.getName()).log(System.Logger.Level.ERROR, "The stand-in failed", e);
                reply = new Reply(400, Map.of("message", e.toString()));
            }
            byte[] bytes = reply.body() instanceof byte[] raw ? raw : JSON.writeValueAsBytes(reply.body());
            request.getResponseHeaders()
                    .set(
                            "Content-Type",
                            reply.body() instanceof byte[] ? "application/octet-stream" : "application/json");
            request.sendResponseHeaders(reply.status(), bytes.length);
            request.getResponseBody().write(bytes);
        }
    }

    final void stop() {
        server.stop(0);
        sessions.values().forEach(SqlSession::close);
        threads.shutdownNow();
    }
}
