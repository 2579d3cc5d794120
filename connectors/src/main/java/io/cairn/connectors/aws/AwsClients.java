package io.cairn.connectors.aws;

import static java.util.Objects.requireNonNullElse;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Builds the SDK's clients with region, credentials and defaults all stated, since it would look for any that is
 * missing in the environment and at the instance metadata address.
 */
public final class AwsClients {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

    private AwsClients() {}

    /** A builder that suits S3 and the services that imitate it, which lack its newer checksums. */
    public static S3ClientBuilder s3(AwsAccess access) {
        boolean amazon = access.server().isEmpty();
        return configure(S3Client.builder(), access)
                .crossRegionAccessEnabled(access.endpoint() == null)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(
                        service -> service.pathStyleAccessEnabled(!amazon).chunkedEncodingEnabled(amazon));
    }

    public static <B extends AwsClientBuilder<B, ?> & SdkSyncClientBuilder<B, ?>> B configure(
            B builder, AwsAccess access) {
        if (access.endpoint() != null) {
            builder.endpointOverride(access.endpoint());
        }
        if (!access.machineCredentials()) {
            builder.overrideConfiguration(settings ->
                    settings.defaultProfileFile(ProfileFile.aggregator().build()));
        }
        return builder.region(Region.of(requireNonNullElse(access.region(), "us-east-1")))
                .defaultsMode(DefaultsMode.LEGACY)
                .credentialsProvider(credentials(access))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_LIMIT)
                        .socketTimeout(SILENCE_LIMIT));
    }

    private static AwsCredentialsProvider credentials(AwsAccess access) {
        if (access.accessKey() == null && access.secretKey() == null) {
            return access.machineCredentials()
                    ? DefaultCredentialsProvider.builder().build()
                    : AnonymousCredentialsProvider.create();
        }
        if (access.accessKey() == null || access.secretKey() == null) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS, "Give both access_key_id and secret_access_key, or neither.");
        }
        return StaticCredentialsProvider.create(
                access.sessionToken() == null
                        ? AwsBasicCredentials.create(access.accessKey(), access.secretKey())
                        : AwsSessionCredentials.create(access.accessKey(), access.secretKey(), access.sessionToken()));
    }
}
