package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import io.cairn.core.Address;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import io.cairn.services.access.Role;
import io.cairn.services.access.User;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.jr.ob.JSON;

/** Against a loopback stand-in for the provider, which signs real tokens. */
class OidcTest {
    private final Map<String, Object> claims =
            new HashMap<>(Map.of("email", "ann@example.org", "groups", List.of("data")));
    private com.nimbusds.jose.jwk.RSAKey key;
    private HttpServer provider;
    private String issuer;
    private Cairn cairn;
    private GraphQlServer server;

    @BeforeEach
    void start(@TempDir Path home) throws Exception {
        key = new RSAKeyGenerator(2048).keyID("one").generate();
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        answer(
                "/.well-known/openid-configuration",
                () -> Map.of(
                        "issuer",
                        issuer,
                        "authorization_endpoint",
                        issuer + "/authorize",
                        "token_endpoint",
                        issuer + "/token",
                        "jwks_uri",
                        issuer + "/keys",
                        "response_types_supported",
                        List.of("code"),
                        "subject_types_supported",
                        List.of("public"),
                        "id_token_signing_alg_values_supported",
                        List.of("RS256")));
        answer("/keys", () -> new JWKSet(key).toJSONObject());
        answer(
                "/token",
                () -> Map.of("access_token", "opaque", "token_type", "Bearer", "id_token", token("cairn", key)));
        provider.start();
        Files.writeString(
                home.resolve("cairn.yaml"),
                "oidc: {issuer: '" + issuer
                        + "', client_id: cairn, client_secret: s, roles: {editor: data, admin: [ops]}}");
        cairn = Cairn.open(Home.at(home));
        server = GraphQlServer.start(cairn, "127.0.0.1", 0, GraphQlServerTest.NO_COMMANDS);
    }

    @AfterEach
    void stop() {
        server.close();
        cairn.close();
        provider.stop(0);
    }

    @Test
    void aBrowserSignsInByCodeAndGetsTheRoleOfItsGroups() {
        Browser ann = new Browser(server, null);
        assertThat(ann.post("{ viewer { name } }").statusCode()).isEqualTo(401);

        assertThat(signIn(ann)).endsWith("/");
        assertThat(ann.post("{ viewer { name role } }").body()).contains("ann@example.org", "EDITOR");

        claims.put("groups", List.of("sales"));
        assertThat(signIn(ann)).endsWith("/sign-in?error=refused");
        assertThat(ann.post("{ viewer { name } }").statusCode()).isEqualTo(401);
    }

    @Test
    void aBearerTokenMustBeTheProvidersAndForCairnAndNotNameALocalUser() throws JOSEException {
        ToIntFunction<String> status =
                token -> new Browser(server, token).post("{ viewer { name } }").statusCode();
        assertThat(status.applyAsInt(token("cairn", key))).isEqualTo(200);
        assertThat(status.applyAsInt(token("other", key))).isEqualTo(401);
        assertThat(status.applyAsInt(
                        token("cairn", new RSAKeyGenerator(2048).keyID("one").generate())))
                .isEqualTo(401);

        cairn.users().add("root@example.org", new User.Edit(Role.ADMIN, "long enough", null, null));
        claims.put("email", "root@example.org");
        assertThat(status.applyAsInt(token("cairn", key))).isEqualTo(401);
    }

    /** Returns where the browser ends up. */
    private String signIn(Browser browser) {
        String authorize = browser.send("GET", "/oauth2/authorization/oidc", null)
                .headers()
                .firstValue("Location")
                .orElseThrow();
        Map<String, String> asked = Address.parse(authorize).parameters();
        claims.put("nonce", asked.get("nonce"));
        return browser.send(
                        "GET",
                        asked.get("redirect_uri") + "?code=c&state="
                                + URLEncoder.encode(asked.get("state"), StandardCharsets.UTF_8),
                        null)
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    private String token(String audience, com.nimbusds.jose.jwk.RSAKey signer) {
        Map<String, Object> all = new HashMap<>(claims);
        long now = Instant.now().getEpochSecond();
        all.putAll(Map.of("iss", issuer, "sub", "1", "aud", audience, "iat", now, "exp", now + 600));
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("one").build(), new com.nimbusds.jose.Payload(all));
        try {
            token.sign(new RSASSASigner(signer));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    private void answer(String path, Supplier<Object> json) {
        provider.createContext(path, exchange -> {
            byte[] body = JSON.std.asBytes(json.get());
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }
}
