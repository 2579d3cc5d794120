package io.cairn.connectors.databricks;

import io.cairn.connectors.spi.Location;
import io.cairn.connectors.warehouse.IsolatedDriver;
import io.cairn.connectors.warehouse.WarehouseAddress;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A checked Databricks address, and the way to connect to it. */
final class DatabricksEndpoint {
    private static final IsolatedDriver DRIVER =
            new IsolatedDriver("com.databricks", "databricks-jdbc", "3.4.5", "com.databricks.client.jdbc.Driver");
    private static final Set<String> PARAMETERS =
            Set.of("http_path", "catalog", "schema", "password", "token", "client_id", "client_secret");
    private static final Pattern HTTP_PATH =
            Pattern.compile("/?sql/1\\.0/(?:warehouses|endpoints)/([\\w-]+)(\\?o=\\d+)?");

    /** The driver fetches feature flags unless each of the first five is set. Results come as Arrow, two chunks at a time. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("UseThriftClient", "0"),
            Map.entry("UseBoundedSeaApi", "0"),
            Map.entry("EnableThriftNativeMetadata", "0"),
            Map.entry("EnableTelemetry", "0"),
            Map.entry("telemetryLogLevel", "OFF"),
            Map.entry("EnableOIDCDiscovery", "0"),
            Map.entry("OAuthDiscoveryMode", "0"),
            Map.entry("EnableTokenFederation", "0"),
            Map.entry("CheckCertRevocation", "0"),
            Map.entry("LogLevel", "0"),
            Map.entry("cloudFetchThreadPoolSize", "2"),
            Map.entry("UserAgentEntry", "Cairn"),
            Map.entry("QUERY_TAGS", "application:cairn"),
            Map.entry("TIMEZONE", "UTC"),
            Map.entry("ANSI_MODE", "true"));

    private final WarehouseAddress checked;
    private final String httpPath;

    DatabricksEndpoint(Address address) {
        this.checked = new WarehouseAddress(
                "Databricks",
                address,
                PARAMETERS,
                "databricks://token:T@dbc-1.cloud.databricks.com?http_path=/sql/1.0/warehouses/ID");
        Matcher path = HTTP_PATH.matcher(checked.parameter("http_path").orElse(""));
        if (!path.matches()) {
            throw checked.invalid("needs the http_path of a SQL warehouse, as in http_path=/sql/1.0/warehouses/ID");
        }
        this.httpPath = "/sql/1.0/warehouses/" + path.group(1) + Objects.requireNonNullElse(path.group(2), "");
    }

    Location location() {
        String host = checked.isLoopback() ? "localhost" : checked.host();
        return new Location(
                host + ":" + checked.port(),
                checked.isLoopback() ? host : host.split("\\.", -1)[0],
                catalog().orElse(null));
    }

    /** Databricks stores the names of catalogs, schemas and tables in lower case. */
    Optional<String> catalog() {
        return checked.parameter("catalog").or(checked::path).map(name -> name.toLowerCase(Locale.ROOT));
    }

    Optional<String> schema() {
        return checked.parameter("schema").map(name -> name.toLowerCase(Locale.ROOT));
    }

    boolean readsViews() {
        return checked.readsViews();
    }

    /** Signs in, in the workspace's default catalog. */
    WarehouseClient connect(int defaultStatementSeconds, Map<String, String> moreSettings) {
        String server = checked.host() + ":" + checked.port();
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.putAll(moreSettings);
        Optional<ServicePrincipal> principal = principal(server);
        if (principal.isPresent()) {
            settings.putAll(principal.get().signIn());
        } else {
            String token = checked.parameter("token")
                    .or(() -> checked.parameter("password"))
                    .orElseThrow(() -> checked.invalid(
                            "needs a token, as in databricks://token:T@host, or a client_id and a client_secret"));
            settings.putAll(Map.of("AuthMech", "3", "UID", "token", "PWD", token));
        }
        try {
            Connection connection = DRIVER.connect(
                    "jdbc:databricks://" + server + "/default;ssl=" + (checked.usesTls() ? 1 : 0) + ";httpPath="
                            + httpPath,
                    settings);
            principal.ifPresent(signedIn -> signedIn.keepSignedIn(connection));
            return new WarehouseClient(
                    connection,
                    DatabricksDialect.INSTANCE,
                    DatabricksFailures::running,
                    checked.statementSeconds(defaultStatementSeconds));
        } catch (SQLException e) {
            throw DatabricksFailures.connecting(server, e);
        }
    }

    private Optional<ServicePrincipal> principal(String server) {
        return checked.parameter("client_id")
                .map(id -> new ServicePrincipal(
                        URI.create((checked.usesTls() ? "https://" : "http://") + server + "/oidc/v1/token"),
                        id,
                        checked.parameter("client_secret")
                                .orElseThrow(() -> checked.invalid("needs a client_secret for its client_id"))));
    }

    /** Enters the address's catalog, and closes the client if that fails. */
    WarehouseClient enter(WarehouseClient client) {
        try {
            catalog()
                    .ifPresent(name ->
                            client.execute("use catalog " + client.dialect().quote(name)));
            return client;
        } catch (WarehouseFailure e) {
            client.close();
            throw e.isHidden()
                    ? new WarehouseFailure(
                            ErrorCode.SOURCE_NOT_FOUND,
                            "Databricks shows this login no catalog '"
                                    + catalog().orElseThrow() + "'. Check the name, or grant USE CATALOG on it.")
                    : e;
        }
    }
}
