package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.connectors.aws.Hosts;
import io.cairn.core.Address;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Turns a {@code lakehouse} depot into an address. */
final class LakehouseDepot {
    private LakehouseDepot() {}

    static Address address(Map<String, String> settings, Map<String, String> credentials) {
        Map<String, String> rest = new LinkedHashMap<>(settings);
        rest.putAll(credentials);
        String catalog = requireNonNullElse(rest.remove("catalog"), "");
        String uri = requireNonNullElse(rest.remove("uri"), "");
        String user = rest.remove("username");
        Address base = switch (catalog.toLowerCase(Locale.ROOT)) {
            case "file" -> folder(uri.isEmpty() ? requireNonNullElse(rest.remove(Lakehouse.WAREHOUSE), "") : uri);
            case "rest" -> rest(uri);
            case "jdbc" -> jdbc(uri);
            case "glue" ->
                Address.of(
                        "iceberg+glue", null, AwsAccess.canonical(rest).getOrDefault(AwsAccess.REGION, uri), null, "");
            default -> throw Lakehouse.invalid("A lakehouse depot needs catalog: file, rest, jdbc or glue.");
        };
        Address address = Address.of(
                        base.scheme(),
                        base.host().isEmpty() ? null : base.user().orElse(user),
                        base.host(),
                        base.port().orElse(null),
                        base.path())
                .withParameters(base.parameters())
                .withParameters(rest);
        Lakehouse.of(address);
        return address;
    }

    private static Address folder(String location) {
        if (!location.matches("(file:)?/.*")) {
            throw Lakehouse.invalid("A file catalog needs its folder's absolute path, as in warehouse: /data/lake.");
        }
        return Address.of(
                "iceberg+file", null, "", null, Lakehouse.localPath(location).toString());
    }

    private static Address rest(String uri) {
        if (!uri.matches("https?://.+")) {
            throw Lakehouse.invalid("A rest catalog needs its URL, as in uri: https://catalog.example.org/api.");
        }
        Address address = Address.parse(uri).withScheme("iceberg+rest");
        boolean secure = uri.startsWith("https");
        return secure == Hosts.isLoopback(address.host())
                ? address.withParameters(Map.of("tls", Boolean.toString(secure)))
                : address;
    }

    private static Address jdbc(String uri) {
        String url = uri.replaceFirst("^jdbc:", "");
        if (url.startsWith("sqlite:/")) {
            return Address.of("iceberg+jdbc", null, "", null, url.replaceFirst("^sqlite:/+", "/"));
        }
        if (url.matches("postgres(ql)?://.+")) {
            return Address.parse(url).withScheme("iceberg+jdbc");
        }
        throw Lakehouse.invalid("A jdbc catalog needs uri: jdbc:postgresql://host/database or jdbc:sqlite:/path.");
    }
}
