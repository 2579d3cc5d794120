package io.cairn.connectors.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.connectors.aws.Hosts;
import io.cairn.connectors.files.LocalPaths;
import io.cairn.connectors.load.StorageOptions;
import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code iceberg+} address says. Loads none of Iceberg.
 *
 * @param uri the catalog's HTTP or JDBC URL; empty for Glue
 * @param database the SQLite file that holds the catalog, if one does
 * @param properties Iceberg's catalog properties and our own
 */
record Lakehouse(
        Flavor flavor, String uri, @Nullable Path database, Location location, Map<String, String> properties) {
    /** The kinds of catalog. */
    enum Flavor {
        FILE,
        JDBC,
        REST,
        GLUE;

        String scheme() {
            return "iceberg+" + name().toLowerCase(Locale.ROOT);
        }
    }

    static final String WAREHOUSE = "warehouse";
    static final String CATALOG_NAME = "catalog_name";
    private static final String DEFAULT_NAME = "default";
    private static final String CATALOG_FILE = "catalog.db";

    static Lakehouse of(Address address) {
        Flavor flavor = Flavor.valueOf(address.scheme()
                .substring(address.scheme().lastIndexOf('+') + 1)
                .toUpperCase(Locale.ROOT));
        Map<String, String> properties = LakehouseParameters.checked(flavor, address.parameters());
        return switch (flavor) {
            case FILE -> folder(LocalPaths.of(address), properties);
            case JDBC ->
                address.host().isEmpty()
                        ? sqlite(flavor, LocalPaths.of(address), properties)
                        : postgres(address, properties);
            case REST -> rest(address, properties);
            case GLUE -> glue(address, properties);
        };
    }

    private static Lakehouse folder(Path folder, Map<String, String> properties) {
        properties.putIfAbsent(WAREHOUSE, "file://" + folder);
        return sqlite(Flavor.FILE, folder.resolve(CATALOG_FILE), properties);
    }

    private static Lakehouse sqlite(Flavor flavor, Path file, Map<String, String> properties) {
        Path real = LocalPaths.real(file);
        String label = LocalPaths.name(real).equals(CATALOG_FILE)
                ? LocalPaths.name(requireNonNull(real.getParent()))
                : LocalPaths.name(real).replaceFirst("(?<=.)\\..*", "");
        return new Lakehouse(
                flavor, "jdbc:sqlite:" + file.toUri(), file, Location.of(real + suffix(properties), label), properties);
    }

    private static Lakehouse postgres(Address address, Map<String, String> properties) {
        if (address.path().length() < 2) {
            throw invalid("The address must name the catalog's database, as in iceberg+jdbc://user@host/database.");
        }
        int port = address.port().orElse(5432);
        address.user().ifPresent(user -> properties.put("user", user));
        String server = Hosts.normalized(address.host(), port) + address.path() + suffix(properties);
        String uri = "jdbc:postgresql://" + address.host() + ":" + port + "/"
                + URLEncoder.encode(address.path().substring(1), UTF_8);
        return new Lakehouse(Flavor.JDBC, uri, null, Location.of(server, address.host()), properties);
    }

    private static String suffix(Map<String, String> properties) {
        String name = properties.getOrDefault(CATALOG_NAME, DEFAULT_NAME);
        return name.equals(DEFAULT_NAME) ? "" : "#" + name;
    }

    private static Lakehouse rest(Address address, Map<String, String> properties) {
        if (address.host().isEmpty()) {
            throw invalid("The address must name a host, as in iceberg+rest://catalog.example.org?warehouse=main.");
        }
        String password = properties.remove("password");
        if (password != null) {
            properties.put("credential", address.user().map(user -> user + ":").orElse("") + password);
        }
        boolean secure = Boolean.parseBoolean(
                properties.getOrDefault("tls", Boolean.toString(!Hosts.isLoopback(address.host()))));
        String path = address.path().replaceFirst("(/v1)?/*$", "");
        String uri = (secure ? "https://" : "http://")
                + address.host()
                + address.port().map(port -> ":" + port).orElse("")
                + path;
        String server = Hosts.normalized(AwsAccess.endpoint(uri))
                + path
                + Stream.of(WAREHOUSE, "prefix")
                        .map(name -> properties.getOrDefault(name, "").replaceFirst("/+$", ""))
                        .filter(value -> !value.isEmpty())
                        .map(value -> "#" + value)
                        .collect(Collectors.joining());
        return new Lakehouse(Flavor.REST, uri, null, Location.of(server, address.host()), properties);
    }

    private static Lakehouse glue(Address address, Map<String, String> properties) {
        if (!address.host().matches("[A-Za-z0-9-]+")
                || address.port().isPresent()
                || address.path().length() > 1) {
            throw invalid("The address must name a region and no more, as in iceberg+glue://eu-west-1.");
        }
        String region = address.host().toLowerCase(Locale.ROOT);
        properties.put(AwsAccess.REGION, region);
        String endpoint = properties.get("glue.endpoint");
        String server = (endpoint == null ? "glue" : Hosts.normalized(AwsAccess.endpoint(endpoint))) + "/" + region
                + "/" + properties.getOrDefault("glue.id", "");
        return new Lakehouse(Flavor.GLUE, "", null, Location.of(server, region), properties);
    }

    static CairnException invalid(String message) {
        return new CairnException(ErrorCode.INVALID_ADDRESS, message);
    }

    boolean isJdbc() {
        return flavor == Flavor.FILE || flavor == Flavor.JDBC;
    }

    String catalogName() {
        return properties.getOrDefault(CATALOG_NAME, DEFAULT_NAME);
    }

    /** The warehouse, if it is a folder on this machine. A REST catalog's may be just a name. */
    Optional<Path> localWarehouse() {
        return Optional.ofNullable(properties.get(WAREHOUSE))
                .filter(warehouse -> warehouse.startsWith("/") || warehouse.startsWith("file:"))
                .map(Lakehouse::localPath);
    }

    /** Iceberg writes locations without escapes, so they are not parsed as URIs. */
    static Path localPath(String location) {
        return LocalPaths.parse(location.replaceFirst("^file:(//(localhost)?(?=/))?", ""));
    }

    /** A catalog on another machine cannot send Cairn to this machine's files, unless the address names a local warehouse. */
    boolean mayUseLocalFiles() {
        return database != null
                || localWarehouse().isPresent()
                || location.server().startsWith("localhost:");
    }

    @Override
    public String toString() {
        return "the Iceberg catalog at " + location.server();
    }

    /** With the region and the endpoint that a pipeline's sink sets. */
    Lakehouse withStorage(StorageOptions options) {
        return new Lakehouse(flavor, uri, database, location, AwsAccess.withOptions(properties, options));
    }
}
