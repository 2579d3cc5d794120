package io.cairn.connectors.aws;

import io.cairn.connectors.load.StorageOptions;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an AWS service is and who we are to it. Loads none of the SDK.
 *
 * @param machineCredentials whether the SDK may search the environment, profile files and instance metadata
 */
public record AwsAccess(
        @Nullable String region,
        @Nullable URI endpoint,
        @Nullable String accessKey,
        @Nullable String secretKey,
        @Nullable String sessionToken,
        boolean machineCredentials) {
    public static final String REGION = "region";
    public static final String ENDPOINT = "endpoint_url";
    public static final String ACCESS_KEY = "access_key_id";
    public static final String SECRET_KEY = "secret_access_key";
    public static final String SESSION_TOKEN = "session_token";
    public static final String CREDENTIALS = "aws_credentials";
    public static final List<String> PARAMETERS =
            List.of(ACCESS_KEY, SECRET_KEY, SESSION_TOKEN, CREDENTIALS, REGION, ENDPOINT);

    /** Other spellings, as depots, secrets and Iceberg have them. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("aws_access_key_id", ACCESS_KEY),
            Map.entry("aws_secret_access_key", SECRET_KEY),
            Map.entry("aws_access_key", ACCESS_KEY),
            Map.entry("aws_secret_key", SECRET_KEY),
            Map.entry("aws_session_token", SESSION_TOKEN),
            Map.entry("aws_region", REGION),
            Map.entry("region_name", REGION),
            Map.entry("aws_endpoint", ENDPOINT),
            Map.entry("endpoint", ENDPOINT),
            Map.entry("s3.access-key-id", ACCESS_KEY),
            Map.entry("s3.secret-access-key", SECRET_KEY),
            Map.entry("s3.session-token", SESSION_TOKEN),
            Map.entry("s3.endpoint", ENDPOINT),
            Map.entry("s3.region", REGION),
            Map.entry("client.region", REGION));

    /** The parameters, with each of ours under its own name. Where both spellings are given, the other one wins. */
    public static Map<String, String> canonical(Map<String, String> parameters) {
        Map<String, String> canonical = new LinkedHashMap<>(parameters);
        ALIASES.forEach((alias, name) -> {
            String value = canonical.remove(alias);
            if (value != null) {
                canonical.put(name, value);
            }
        });
        return canonical;
    }

    /** The parameters, with the region and the endpoint that a pipeline's sink sets where they have none. */
    public static Map<String, String> withOptions(Map<String, String> parameters, StorageOptions options) {
        Map<String, String> all = canonical(parameters);
        if (options.awsRegion() != null) {
            all.putIfAbsent(REGION, options.awsRegion());
        }
        if (options.awsEndpoint() != null) {
            all.putIfAbsent(ENDPOINT, options.awsEndpoint());
        }
        return all;
    }

    /** Reads its own parameters and ignores others. Throws {@link CairnException} if one is not valid. */
    public static AwsAccess of(Map<String, String> parameters) {
        Map<String, String> given = canonical(parameters);
        given.values().removeIf(String::isEmpty);
        String credentials = given.get(CREDENTIALS);
        if (credentials != null && !credentials.equals("default")) {
            throw invalid("The parameter aws_credentials can only be 'default', for this machine's own credentials.");
        }
        String region = given.get(REGION);
        if (region != null && !region.matches("[A-Za-z0-9-]+")) {
            throw invalid("The region must be a name such as eu-west-1.");
        }
        return new AwsAccess(
                region,
                given.containsKey(ENDPOINT) ? endpoint(given.get(ENDPOINT)) : null,
                given.get(ACCESS_KEY),
                given.get(SECRET_KEY),
                given.get(SESSION_TOKEN),
                credentials != null);
    }

    /** Throws {@link CairnException} unless the text is an HTTP or HTTPS URL. */
    public static URI endpoint(String text) {
        try {
            URI uri = new URI(text);
            if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("https?")) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Reported below, with the cure.
        }
        throw invalid("An endpoint must be a URL such as https://s3.example.org:9000.");
    }

    private static CairnException invalid(String message) {
        return new CairnException(ErrorCode.INVALID_ADDRESS, message);
    }

    public AwsAccess withEndpoint(@Nullable URI value) {
        return new AwsAccess(region, value, accessKey, secretKey, sessionToken, machineCredentials);
    }

    /** The same for every spelling of the endpoint; empty for AWS itself. */
    public String server() {
        return endpoint == null || endpoint.getHost().endsWith(".amazonaws.com") ? "" : Hosts.normalized(endpoint);
    }

    @Override
    public String toString() {
        return "AwsAccess[" + region + ", " + server() + "]";
    }
}
