package io.cairn.pipelines.secrets;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.format.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Reads Vault's KV engine, in either version.
 *
 * @param tokenFile read for each request, so that an agent can renew the token
 */
public record Vault(String url, Path tokenFile, @Nullable String namespace) {
    private static final int TIME_LIMIT_MILLIS = 10_000;

    /** The path is as {@code vault kv get} takes it. */
    Map<String, String> read(String path) {
        Fields mount = get("sys/internal/ui/mounts/" + path, path).object("data");
        String root = mount.text("path").orElse("");
        if (!mount.text("type").orElse("").matches("kv|generic") || !path.startsWith(root)) {
            throw new CairnException(ErrorCode.SECRET_UNREADABLE, path + " is not in one of Vault's KV engines.");
        }
        return mount.text("options.version").equals(Optional.of("2"))
                ? get(root + "data/" + path.substring(root.length()), path).textsByKey("data.data")
                : get(path, path).textsByKey("data");
    }

    private Fields get(String route, String secret) {
        try {
            HttpURLConnection connection = (HttpURLConnection) URI.create(url.replaceFirst("/+$", "") + "/v1/" + route)
                    .toURL()
                    .openConnection();
            connection.setConnectTimeout(TIME_LIMIT_MILLIS);
            connection.setReadTimeout(TIME_LIMIT_MILLIS);
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty(
                    "X-Vault-Token", OutsideSecrets.textOf(tokenFile).replaceAll("\\s", ""));
            Optional.ofNullable(namespace).ifPresent(name -> connection.setRequestProperty("X-Vault-Namespace", name));
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw refusal(connection.getResponseCode(), secret);
            }
            try (InputStream body = connection.getInputStream()) {
                return Fields.fromJson(new String(body.readAllBytes(), StandardCharsets.UTF_8));
            }
        } catch (IOException | JacksonException e) {
            throw new CairnException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Vault at " + url + " gave no answer (" + e.getClass().getSimpleName() + ").");
        }
    }

    private CairnException refusal(int status, String secret) {
        return switch (status) {
            case HttpURLConnection.HTTP_FORBIDDEN ->
                new CairnException(
                        ErrorCode.SECRET_UNREADABLE,
                        "Vault refused to read " + secret + ". Check the path, and that the token in " + tokenFile
                                + " is valid and its policy allows it.");
            case HttpURLConnection.HTTP_NOT_FOUND ->
                new CairnException(ErrorCode.SECRET_UNREADABLE, "Vault has no secret at " + secret + ".");
            default ->
                new CairnException(
                        ErrorCode.SOURCE_UNREACHABLE,
                        "Vault at " + url + " answered with status " + status
                                + ". Check that it is unsealed and active.");
        };
    }
}
