package io.cairn.connectors.snowflake;

import io.cairn.connectors.spi.Location;
import io.cairn.connectors.warehouse.IsolatedDriver;
import io.cairn.connectors.warehouse.WarehouseAddress;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A checked Snowflake address, and the way to connect to it. */
final class SnowflakeEndpoint {
    /** The tag on every query that Cairn sends. Snowflake drops a comment at the start of one. */
    static final String QUERY_TAG = "cairn";

    private static final IsolatedDriver DRIVER = new IsolatedDriver(
            "net.snowflake", "snowflake-jdbc", "4.4.1", "net.snowflake.client.api.driver.SnowflakeDriver");
    private static final Pattern DOMAIN = Pattern.compile("\\.snowflakecomputing\\.(com|cn)$");
    private static final Set<String> PARAMETERS = Set.of(
            "user",
            "password",
            "account",
            "warehouse",
            "role",
            "schema",
            "authenticator",
            "token",
            "private_key",
            "private_key_passphrase");

    /** No call goes anywhere but to the account and its storage, results stay small, and SQL reads alike everywhere. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("disablePlatformDetection", "true"),
            Map.entry("disableOCSPChecks", "true"),
            Map.entry("CLIENT_TELEMETRY_ENABLED", "false"),
            Map.entry("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false"),
            Map.entry("application", "Cairn"),
            Map.entry("loginTimeout", "30"),
            Map.entry("maxHttpRetries", "3"),
            Map.entry("CLIENT_MEMORY_LIMIT", "128"),
            Map.entry("CLIENT_PREFETCH_THREADS", "2"),
            Map.entry("CLIENT_RESULT_CHUNK_SIZE", "48"),
            Map.entry("QUERY_TAG", QUERY_TAG),
            Map.entry("ABORT_DETACHED_QUERY", "true"),
            Map.entry("QUOTED_IDENTIFIERS_IGNORE_CASE", "false"),
            // A limit set on the user or the account would cut results short without a word.
            Map.entry("ROWS_PER_RESULTSET", "0"),
            Map.entry("AUTOCOMMIT", "true"),
            Map.entry("DATE_INPUT_FORMAT", "AUTO"),
            Map.entry("TIME_INPUT_FORMAT", "AUTO"),
            Map.entry("TIMESTAMP_INPUT_FORMAT", "AUTO"),
            Map.entry("TIMEZONE", "UTC"));

    private final Address address;
    private final WarehouseAddress checked;
    private final String host;

    SnowflakeEndpoint(Address address) {
        this.address = address;
        this.checked = new WarehouseAddress(
                "Snowflake", address, PARAMETERS, "snowflake://user:password@myorg-myaccount/database");
        boolean whole = checked.isLoopback()
                || address.port().isPresent()
                || DOMAIN.matcher(checked.host()).find();
        // An account's name may have underscores, for which its host has hyphens.
        this.host = (whole ? checked.host() : checked.host() + ".snowflakecomputing.com").replace('_', '-');
    }

    Location location() {
        String name = checked.isLoopback()
                ? "localhost"
                : DOMAIN.matcher(host).replaceFirst("").replaceFirst("\\.privatelink$", "");
        return new Location(
                checked.port() == 443 ? name + ".snowflake" : name + ":" + checked.port(),
                name,
                database().orElse(null));
    }

    Optional<String> database() {
        return checked.path().map(SnowflakeDialect::stored);
    }

    Optional<String> schema() {
        return checked.parameter("schema").map(SnowflakeDialect::stored);
    }

    boolean readsViews() {
        return checked.readsViews();
    }

    /** Signs in, and enters the address's database. */
    WarehouseClient connect(int defaultStatementSeconds) {
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.put("ssl", checked.usesTls() ? "on" : "off");
        settings.put(
                "account", checked.parameter("account").orElse(checked.host()).split("\\.", -1)[0]);
        Stream.of("warehouse", "role")
                .forEach(name -> checked.parameter(name).ifPresent(value -> settings.put(name, value)));
        settings.putAll(SnowflakeSignIn.settings(address, checked));
        // The driver also probes cloud metadata addresses outside any connection, unless this is set.
        System.setProperty("net.snowflake.jdbc.disablePlatformDetection", "true");
        String server = host + ":" + checked.port();
        WarehouseClient client;
        try {
            client = new WarehouseClient(
                    DRIVER.connect("jdbc:snowflake://" + server + "/", settings),
                    SnowflakeDialect.INSTANCE,
                    SnowflakeFailures::running,
                    checked.statementSeconds(defaultStatementSeconds));
        } catch (SQLException e) {
            throw SnowflakeFailures.connecting(server, e);
        }
        database().ifPresent(name -> enter(client, name));
        return client;
    }

    private static void enter(WarehouseClient client, String database) {
        try {
            client.execute("use database " + client.dialect().quote(database));
        } catch (WarehouseFailure e) {
            client.close();
            throw e.isHidden()
                    ? new WarehouseFailure(
                            ErrorCode.SOURCE_NOT_FOUND,
                            "Snowflake shows this role no database '" + database
                                    + "'. Check the name, or grant USAGE on it.")
                    : e;
        }
    }
}
