package io.cairn.testing.warehouse;

import com.sun.net.httpserver.HttpExchange;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Snowflake's REST protocol, as its JDBC driver speaks it. */
final class SnowflakeWire extends Wire {
    private final Set<String> unlimited = ConcurrentHashMap.newKeySet();

    SnowflakeWire(Account account) {
        super(account);
    }

    @Override
    Reply answer(HttpExchange request, byte[] body) {
        String path = request.getRequestURI().getPath();
        if (path.equals("/session/v1/login-request")) {
            return signIn(
                    JSON.readTree(body).path("data"),
                    Objects.toString(request.getRequestURI().getQuery(), ""));
        }
        String token = header(request, "Authorization").replaceAll(".*=\"|\"", "");
        SqlSession session = sessions.get(token);
        if (session == null) {
            return refusal("390104", "08001", "User must login again to access the service.");
        }
        switch (path) {
            case "/queries/v1/query-request" -> {
                try {
                    Answer answer =
                            session.run(JSON.readTree(body).path("sqlText").asString());
                    return success(new SnowflakeResult(
                                    this, unlimited.contains(token) ? answer : answer.first(account.mostResultRows))
                            .data());
                } catch (Refusal e) {
                    return refusal(e);
                }
            }
            case "/queries/v1/abort-request" -> session.cancel();
            case "/session" -> Objects.requireNonNull(sessions.remove(token)).close();
            default -> throw new IllegalArgumentException("The driver was not expected to call " + path);
        }
        return success(Map.of());
    }

    private Reply signIn(JsonNode data, String query) {
        boolean known = switch (data.path("AUTHENTICATOR").asString("")) {
            case "SNOWFLAKE_JWT" -> isSigned(data.path("TOKEN").asString());
            case "OAUTH", "PROGRAMMATIC_ACCESS_TOKEN" ->
                data.path("TOKEN").asString().equals(StandIn.SECRET);
            default -> data.path("PASSWORD").asString().equals(StandIn.SECRET);
        };
        if (!known || account.expired) {
            return refusal("390100", "08001", "Incorrect username or password was specified.");
        }
        SnowflakeSql session = (SnowflakeSql) account.openSession(
                data.path("SESSION_PARAMETERS").path("QUERY_TAG").asString(""));
        if (query.contains("warehouse=SMALL")) {
            session.useWarehouse("SMALL");
        }
        if (data.path("SESSION_PARAMETERS")
                .path("ROWS_PER_RESULTSET")
                .asString("")
                .equals("0")) {
            unlimited.add(session.id);
        }
        sessions.put(session.id, session);
        return success(Map.of(
                "token",
                session.id,
                "masterToken",
                session.id,
                "sessionId",
                session.id,
                "parameters",
                SnowflakeResult.PARAMETERS));
    }

    private boolean isSigned(String token) {
        int dot = token.lastIndexOf('.');
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(account.publicKey);
            signature.update(token.substring(0, dot).getBytes(StandardCharsets.UTF_8));
            return signature.verify(Base64.getUrlDecoder().decode(token.substring(dot + 1)));
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static Reply success(Map<String, Object> data) {
        return new Reply(200, Map.of("success", true, "data", data));
    }

    private static Reply refusal(Refusal refusal) {
        String message = String.valueOf(refusal.getMessage());
        return switch (refusal.kind) {
            case MISSING -> refusal("002003", "42S02", message);
            case DENIED -> refusal("003001", "42501", message);
            case TOO_MUCH_DATA -> refusal("090030", "22000", message);
            case CANCELLED -> refusal("000604", "57014", message);
            case CONFLICT -> refusal("000625", "57014", message);
            case EXPIRED -> refusal("390114", "08001", message);
            case OTHER -> refusal("100038", "22018", message);
        };
    }

    private static Reply refusal(String code, String state, String message) {
        return new Reply(
                200,
                Map.of(
                        "success",
                        false,
                        "code",
                        code,
                        "message",
                        message,
                        "data",
                        Map.of(
                                "sqlState",
                                state,
                                "errorCode",
                                code,
                                "queryId",
                                UUID.randomUUID().toString())));
    }
}
