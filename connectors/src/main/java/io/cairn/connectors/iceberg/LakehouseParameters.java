package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.aws.AwsAccess;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The parameters that an address may have. Iceberg takes many more, but some of those name classes to load or
 * credentials to look for, so only known ones get through.
 */
final class LakehouseParameters {
    private static final List<String> COMMON = List.of(
            Lakehouse.WAREHOUSE,
            "s3.path-style-access",
            "s3.sse.type",
            "s3.sse.key",
            "s3.acl",
            "adls.sas-token.*",
            "adls.token",
            "adls.connection-string.*",
            "gcs.oauth2.token",
            "gcs.service.host",
            "table-default.*");
    private static final Map<Lakehouse.Flavor, List<String>> BY_FLAVOR = Map.of(
            Lakehouse.Flavor.FILE,
            List.of(Lakehouse.CATALOG_NAME),
            Lakehouse.Flavor.JDBC,
            List.of(Lakehouse.CATALOG_NAME, "password", "sslmode", "jdbc.schema-version"),
            Lakehouse.Flavor.REST,
            List.of(
                    "credential",
                    "password",
                    "token",
                    "scope",
                    "audience",
                    "resource",
                    "oauth2-server-uri",
                    "prefix",
                    "tls",
                    "header.*",
                    "rest-page-size",
                    "view-endpoints-supported",
                    "rest.sigv4-enabled",
                    "rest.signing-name",
                    "rest.signing-region"),
            Lakehouse.Flavor.GLUE,
            List.of("glue.id", "glue.endpoint", "glue.skip-name-validation"));

    private LakehouseParameters() {}

    /** A mutable copy, with one spelling for each AWS setting. */
    static Map<String, String> checked(Lakehouse.Flavor flavor, Map<String, String> given) {
        Map<String, String> parameters = AwsAccess.canonical(given);
        parameters.values().removeIf(String::isEmpty);
        List<String> known = Stream.of(requireNonNull(BY_FLAVOR.get(flavor)), COMMON, AwsAccess.PARAMETERS)
                .flatMap(List::stream)
                .toList();
        for (String name : parameters.keySet()) {
            if (known.stream().noneMatch(pattern -> matches(pattern, name))) {
                throw Lakehouse.invalid("An " + flavor.scheme() + " address has no parameter '" + name + "'. It takes: "
                        + String.join(", ", known) + ".");
            }
        }
        if (!parameters.getOrDefault("tls", "true").matches("true|false")) {
            throw Lakehouse.invalid("The parameter tls must be true or false.");
        }
        AwsAccess.of(parameters);
        parameters.forEach((name, value) -> {
            if (name.matches("adls\\.connection-string.*|gcs\\.service\\.host")) {
                AwsAccess.endpoint(value);
            }
        });
        return parameters;
    }

    private static boolean matches(String pattern, String name) {
        return pattern.endsWith("*") ? name.startsWith(pattern.replace("*", "")) : pattern.equals(name);
    }
}
