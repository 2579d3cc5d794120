package io.cairn.connectors.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The HTTP addresses and credentials of objects in Azure's and Google's storage, from Iceberg's usual properties. */
final class BlobUrls {
    private static final Pattern AZURE =
            Pattern.compile("(?s)(?:abfs|wasb)s?://([^@/]+)@(([a-z0-9]+)\\.(?:dfs|blob)\\.([^/]+))/(.*)");
    private static final Pattern GOOGLE = Pattern.compile("(?s)gc?s://(.+)");

    /** A token goes nowhere else, whatever location a catalog gives. */
    private static final Set<String> AZURE_DOMAINS =
            Set.of("core.windows.net", "core.chinacloudapi.cn", "core.usgovcloudapi.net", "fabric.microsoft.com");

    /** The URL may hold a signature, so it is never shown. */
    record Blob(String url, Map<String, String> headers) {}

    private BlobUrls() {}

    static Blob of(String location, Map<String, String> properties) {
        Matcher azure = AZURE.matcher(location);
        if (azure.matches() && AZURE_DOMAINS.contains(azure.group(4))) {
            String endpoint = ofAccount("adls.connection-string.", azure, properties)
                    .map(url -> AwsAccess.endpoint(url).toString())
                    .orElse("https://" + azure.group(3) + ".blob." + azure.group(4));
            Optional<String> signature = ofAccount("adls.sas-token.", azure, properties);
            Map<String, String> headers = bearer(signature.isPresent() ? null : properties.get("adls.token"));
            headers.putAll(Map.of("x-ms-version", "2021-08-06", "x-ms-blob-type", "BlockBlob"));
            return new Blob(
                    url(endpoint, azure.group(1) + "/" + azure.group(5))
                            + signature
                                    .map(token -> token.replaceFirst("^\\??", "?"))
                                    .orElse(""),
                    headers);
        }
        Matcher google = GOOGLE.matcher(location);
        if (google.matches()) {
            String endpoint = properties.getOrDefault("gcs.service.host", "https://storage.googleapis.com");
            return new Blob(url(endpoint, google.group(1)), bearer(properties.get("gcs.oauth2.token")));
        }
        throw new CairnException(
                ErrorCode.NOT_SUPPORTED, "The location " + location + " is in no storage service that Cairn knows.");
    }

    /** Catalogs name the account by its host or by its bare name. */
    private static Optional<String> ofAccount(String prefix, Matcher location, Map<String, String> properties) {
        return Optional.ofNullable(
                properties.getOrDefault(prefix + location.group(2), properties.get(prefix + location.group(3))));
    }

    private static Map<String, String> bearer(@Nullable String token) {
        return new HashMap<>(token == null ? Map.of() : Map.of("Authorization", "Bearer " + token));
    }

    private static String url(String endpoint, String path) {
        return endpoint.replaceFirst("/+$", "") + "/"
                + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    }
}
