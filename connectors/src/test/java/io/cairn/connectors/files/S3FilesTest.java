package io.cairn.connectors.files;

import static io.cairn.connectors.RecordedInventory.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.DirectLoad;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TestS3;
import java.util.List;
import org.junit.jupiter.api.Test;

class S3FilesTest extends FileStoreContract {
    private String bucket;

    @Override
    String newAddress() {
        bucket = TestS3.shared().createBucket();
        return "s3://" + bucket + "/some/prefix?" + TestS3.shared().parameters();
    }

    @Test
    void withoutABucketInTheAddressPathsStartWithOne() {
        put("a.csv", "n\n1\n");
        String service = "s3://?" + TestS3.shared().parameters();
        Scope scope = Scope.of(NameFilter.all(), NameFilter.all(), NameFilter.of(List.of(bucket + "/"), List.of()));

        assertThat(new RecordedInventory().read(service, scope).names()).containsExactly(bucket + "/some/prefix/a.csv");
        try (DirectLoad whole = new DirectLoad(service, folder)) {
            assertThat(whole.rows(bucket + "/**/*.csv")).containsExactly("1");
            assertThatThrownBy(() -> whole.write("sales.orders", Strategy.REPLACE, readings()))
                    .hasMessageContaining("bucket/path");
        }
    }

    @Test
    void aReaderThatMayNotWriteSeesAnUnfinishedCommitWhole() {
        load.write("t", Strategy.REPLACE, readings("1|old"));
        load.at("manifest written", () -> {
            throw new IllegalStateException("killed");
        });
        assertThatThrownBy(() -> load.write("t", Strategy.REPLACE, readings("2|new")))
                .hasMessage("killed");

        try (DirectLoad reader = new DirectLoad(
                "s3://" + bucket + "/some/prefix?" + TestS3.shared().readerParameters(), folder)) {
            assertThat(reader.rows("t")).containsExactly("2|new");
            assertThatThrownBy(() -> reader.write("u", Strategy.REPLACE, readings("1|a")))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.PERMISSION_DENIED);
        }
    }

    @Test
    void wrongKeysAndBucketsAreNamed() {
        assertThat(assertRefused(address + "x", ErrorCode.AUTHENTICATION_FAILED, "secret_access_key"))
                .hasMessageNotContaining(TestS3.SECRET_KEY);
        assertRefused(address.replace(bucket, "absent"), ErrorCode.SOURCE_NOT_FOUND, "s3://absent");
    }

    @Test
    void theMachinesCredentialsAreUsedOnlyWhenAskedFor() {
        String keyless = "s3://" + bucket + "?endpoint_url=" + TestS3.shared().endpoint();
        // The first place that the SDK looks, so that it looks no further.
        System.setProperty("aws.accessKeyId", TestS3.READER_KEY);
        System.setProperty("aws.secretAccessKey", TestS3.READER_SECRET);
        try {
            assertRefused(keyless, ErrorCode.PERMISSION_DENIED, "aws_credentials=default");
            assertThat(RecordedInventory.of(keyless + "&aws_credentials=default").listed)
                    .isNotEmpty();
        } finally {
            System.clearProperty("aws.accessKeyId");
            System.clearProperty("aws.secretAccessKey");
        }
    }
}
