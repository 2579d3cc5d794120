package io.cairn.ingest;

import io.cairn.testing.TestS3;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;

class S3ContractTest extends LoadContract {
    private static String bucket;

    @BeforeAll
    static void createBucket() {
        bucket = TestS3.shared().createBucket();
    }

    @Override
    protected String newAddress() {
        return "s3://?" + TestS3.shared().parameters();
    }

    @Override
    protected String destination(String table) {
        return bucket + "/out/" + table + ".jsonl";
    }

    @Override
    protected Set<Ability> lacks() {
        return Set.of(Ability.QUERY);
    }
}
