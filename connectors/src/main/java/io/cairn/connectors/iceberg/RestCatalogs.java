package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.aws.AwsAccess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTSessionCatalog;

/** Opens a REST catalog, and takes the storage credentials that it hands out with each table. */
final class RestCatalogs {
    private RestCatalogs() {}

    static Catalog open(Lakehouse lakehouse, Map<String, String> properties) {
        properties.put(CatalogProperties.URI, lakehouse.uri());
        properties.putIfAbsent("header.X-Iceberg-Access-Delegation", "vended-credentials");
        properties.put("rest.client.connection-timeout-ms", "10000");
        properties.put("rest.client.socket-timeout-ms", "60000");
        properties.put("rest.client.max-retries", "2");
        properties.put("rest-table-cache.max-entries", "0");
        if (properties.containsKey("credential")) {
            properties.putIfAbsent("oauth2-server-uri", lakehouse.uri() + "/v1/oauth/tokens");
        }
        if (Boolean.parseBoolean(properties.get("rest.sigv4-enabled"))) {
            signWithAwsKeys(properties);
        }
        RESTCatalog catalog = new RESTCatalog() {
            @Override
            protected RESTSessionCatalog newSessionCatalog(Function<Map<String, String>, RESTClient> clients) {
                return new RESTSessionCatalog(clients, (session, merged) -> LakeFileIO.of(trusted(merged, properties)));
            }
        };
        catalog.initialize(lakehouse.catalogName(), properties);
        return catalog;
    }

    /** Only the address can open this machine's files and credentials to the catalog. */
    private static Map<String, String> trusted(Map<String, String> merged, Map<String, String> own) {
        Map<String, String> trusted = new HashMap<>(merged);
        for (String name : List.of(LakeFileIO.LOCAL_FILES, AwsAccess.CREDENTIALS)) {
            trusted.put(name, own.getOrDefault(name, ""));
        }
        return trusted;
    }

    private static void signWithAwsKeys(Map<String, String> properties) {
        AwsAccess access = AwsAccess.of(properties);
        if (access.accessKey() != null && access.secretKey() != null) {
            properties.put("rest.access-key-id", access.accessKey());
            properties.put("rest.secret-access-key", access.secretKey());
            if (access.sessionToken() != null) {
                properties.put("rest.session-token", access.sessionToken());
            }
        } else if (!access.machineCredentials()) {
            throw Lakehouse.invalid("Signing needs access_key_id and secret_access_key, or aws_credentials=default.");
        }
        properties.putIfAbsent("rest.signing-region", requireNonNullElse(access.region(), "us-east-1"));
    }
}
