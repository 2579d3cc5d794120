package io.cairn.testing.warehouse;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Databricks' Statement Execution API and token endpoint, with the storage behind its presigned links. */
final class DatabricksWire extends Wire {
    private static final Pattern STATEMENT =
            Pattern.compile("/api/2\\.0/sql/statements/([\\w-]+)(/cancel|/result/chunks/(\\d+))?");
    private static final long WAIT_MILLIS = 500;
    private static final Reply NOTHING = new Reply(200, Map.of());

    private record Running(SqlSession session, Future<DatabricksResult> result) {}

    private final Map<String, Running> statements = new ConcurrentHashMap<>();
    private final Map<String, Instant> tokens = new ConcurrentHashMap<>(Map.of(StandIn.SECRET, Instant.MAX));
    private final Map<String, Path> presigned = new ConcurrentHashMap<>();

    DatabricksWire(Account account) {
        super(account);
    }

    @Override
    Reply answer(HttpExchange request, byte[] body) throws IOException {
        String path = request.getRequestURI().getPath();
        Path file = presigned.remove(path);
        if (file != null) {
            return store(file, request.getRequestMethod(), body);
        }
        if (path.equals("/oidc/v1/token")) {
            return issueToken(header(request, "Authorization"));
        }
        if (path.contains("/.well-known/")) {
            return error(404, "NOT_FOUND", "Not found");
        }
        if (account.expired
                || tokens.getOrDefault(header(request, "Authorization").replace("Bearer ", ""), Instant.MIN)
                        .isBefore(Instant.now())) {
            return error(403, "403", "Invalid access token.");
        }
        Matcher statement = STATEMENT.matcher(path);
        if (statement.matches()) {
            return statement(request.getRequestMethod(), statement);
        }
        if (path.equals("/api/2.0/sql/statements/")) {
            return start(JSON.readTree(body));
        }
        if (path.startsWith("/api/2.0/sql/sessions/")) {
            Objects.requireNonNull(sessions.remove(path.substring(path.lastIndexOf('/') + 1)))
                    .close();
            return NOTHING;
        }
        if (path.equals("/api/2.0/sql/warehouses/w1/sessions")) {
            SqlSession session = account.openSession(
                    JSON.readTree(body).path("session_confs").path("query_tags").asString(""));
            sessions.put(session.id, session);
            return new Reply(200, Map.of("session_id", session.id));
        }
        return error(404, "RESOURCE_DOES_NOT_EXIST", "No such thing: " + path);
    }

    private Reply issueToken(String authorization) {
        if (!authorization.equals("Basic "
                + Base64.getEncoder()
                        .encodeToString((StandIn.USER + ":" + StandIn.SECRET).getBytes(StandardCharsets.UTF_8)))) {
            return new Reply(401, Map.of("error", "invalid_client"));
        }
        String token = UUID.randomUUID().toString();
        tokens.put(token, Instant.now().plus(account.tokenLifetime));
        return new Reply(
                200,
                Map.of("access_token", token, "token_type", "Bearer", "expires_in", account.tokenLifetime.toSeconds()));
    }

    private Reply start(JsonNode request) {
        SqlSession session =
                Objects.requireNonNull(sessions.get(request.path("session_id").asString()));
        String id = UUID.randomUUID().toString();
        Running running = new Running(
                session,
                threads.submit(() -> new DatabricksResult(
                        this, session.run(request.path("statement").asString()))));
        statements.put(id, running);
        return status(id, running);
    }

    private Reply statement(String method, Matcher path) {
        Running running = method.equals("DELETE") ? statements.remove(path.group(1)) : statements.get(path.group(1));
        if (running == null || method.equals("DELETE")) {
            return NOTHING;
        }
        if (path.group(2) == null) {
            return status(path.group(1), running);
        }
        if (path.group(3) != null) {
            return new Reply(200, await(running).orElseThrow().chunk(Integer.parseInt(path.group(3))));
        }
        if (!running.result().isDone()) {
            running.session().cancel();
        }
        return NOTHING;
    }

    private Reply status(String id, Running running) {
        try {
            return new Reply(
                    200,
                    await(running)
                            .map(result -> Map.of(
                                    "statement_id",
                                    id,
                                    "status",
                                    Map.of("state", "SUCCEEDED"),
                                    "manifest",
                                    result.manifest(),
                                    "result",
                                    result.chunk(0)))
                            .orElse(Map.of("statement_id", id, "status", Map.of("state", "RUNNING"))));
        } catch (Refusal e) {
            return e.kind == Refusal.Kind.EXPIRED
                    ? error(403, "403", "Token is expired.")
                    : new Reply(200, Map.of("statement_id", id, "status", failure(e)));
        }
    }

    private static Optional<DatabricksResult> await(Running running) {
        try {
            return Optional.of(running.result().get(WAIT_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException | InterruptedException e) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e);
        }
    }

    private static Map<String, Object> failure(Refusal refusal) {
        List<String> codes = switch (refusal.kind) {
            case MISSING -> List.of("42P01", "TABLE_OR_VIEW_NOT_FOUND");
            case DENIED -> List.of("42501", "INSUFFICIENT_PERMISSIONS");
            case CONFLICT -> List.of("2D521", "DELTA_CONCURRENT_APPEND");
            default -> List.of("22018", "CAST_INVALID_INPUT");
        };
        return Map.of(
                "state",
                refusal.kind == Refusal.Kind.CANCELLED ? "CANCELED" : "FAILED",
                "sql_state",
                codes.get(0),
                "error",
                Map.of(
                        "error_code",
                        "BAD_REQUEST",
                        "message",
                        "[" + codes.get(1) + "] " + refusal.getMessage() + " SQLSTATE: " + codes.get(0)));
    }

    /** A link through which one file of a volume can be written or deleted, once. */
    String presign(Path file) {
        String path = "/storage/" + UUID.randomUUID();
        presigned.put(path, file);
        return "http://" + hostAndPort() + path;
    }

    private static Reply store(Path file, String method, byte[] body) throws IOException {
        if (method.equals("DELETE")) {
            Files.deleteIfExists(file);
            // As in object storage, a folder goes with its last file.
            Objects.requireNonNull(file.getParent()).toFile().delete();
        } else {
            Files.createDirectories(file.getParent());
            Files.write(file, body);
        }
        return NOTHING;
    }

    private static Reply error(int status, String code, String message) {
        return new Reply(status, Map.of("error_code", code, "message", message));
    }
}
