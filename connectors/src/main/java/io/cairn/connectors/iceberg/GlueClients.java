package io.cairn.connectors.iceberg;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.connectors.aws.AwsClients;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.aws.AwsClientFactory;
import org.apache.iceberg.aws.glue.GlueCatalog;
import org.apache.iceberg.catalog.Catalog;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/** Gives Iceberg's Glue catalog a client with Cairn's settings. Public because Iceberg loads it by name. */
public final class GlueClients implements AwsClientFactory {
    private static final long serialVersionUID = 1;

    private final HashMap<String, String> properties = new HashMap<>();

    static Catalog openCatalog(Map<String, String> properties) {
        properties.put("client.factory", GlueClients.class.getName());
        properties.put(CatalogProperties.FILE_IO_IMPL, LakeFileIO.class.getName());
        GlueCatalog catalog = new GlueCatalog();
        catalog.initialize("glue", properties);
        return catalog;
    }

    @Override
    public void initialize(Map<String, String> catalogProperties) {
        properties.putAll(catalogProperties);
    }

    @Override
    public GlueClient glue() {
        String endpoint = properties.get("glue.endpoint");
        AwsAccess access =
                AwsAccess.of(properties).withEndpoint(endpoint == null ? null : AwsAccess.endpoint(endpoint));
        return AwsClients.configure(GlueClient.builder(), access).build();
    }

    @Override
    public S3Client s3() {
        throw onlyGlue();
    }

    @Override
    public S3AsyncClient s3Async() {
        throw onlyGlue();
    }

    @Override
    public KmsClient kms() {
        throw onlyGlue();
    }

    @Override
    public DynamoDbClient dynamo() {
        throw onlyGlue();
    }

    private static UnsupportedOperationException onlyGlue() {
        return new UnsupportedOperationException("The Glue catalog needs no other client");
    }
}
