package io.cairn.connectors.iceberg;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.connectors.aws.AwsClients;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.aws.s3.VendedCredentialsProvider;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.rest.RESTUtil;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Iceberg's access to S3, through a client with Cairn's settings. */
final class S3Storage {
    private S3Storage() {}

    static FileIO open(Map<String, String> settings) {
        S3ClientBuilder builder = AwsClients.s3(AwsAccess.of(settings));
        if (settings.containsKey("s3.path-style-access")) {
            boolean pathStyle = Boolean.parseBoolean(settings.get("s3.path-style-access"));
            builder.serviceConfiguration(
                    service -> service.pathStyleAccessEnabled(pathStyle).chunkedEncodingEnabled(false));
        }
        String refresh = settings.get("client.refresh-credentials-endpoint");
        if (refresh != null && settings.containsKey(CatalogProperties.URI)) {
            Map<String, String> vending = new HashMap<>(settings);
            vending.put(
                    VendedCredentialsProvider.URI,
                    RESTUtil.resolveEndpoint(settings.get(CatalogProperties.URI), refresh));
            builder.credentialsProvider(VendedCredentialsProvider.create(vending));
        }
        S3Client client = builder.build();
        S3FileIO io = new S3FileIO(() -> client);
        Map<String, String> options = new HashMap<>(settings);
        options.keySet().removeIf(name -> !name.matches("s3\\.(sse\\..*|acl)"));
        io.initialize(options);
        return io;
    }
}
