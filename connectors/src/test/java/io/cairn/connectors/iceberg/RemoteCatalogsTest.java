package io.cairn.connectors.iceberg;

import static io.cairn.connectors.RecordedInventory.assertRefused;
import static io.cairn.connectors.iceberg.Lakes.READINGS;
import static io.cairn.connectors.iceberg.Lakes.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.DirectLoad;
import io.cairn.connectors.Inspected;
import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import io.cairn.testing.TestS3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteCatalogsTest {
    @TempDir
    Path folder;

    private static String inS3() {
        return "warehouse=s3://" + TestS3.shared().createBucket() + "/lake&"
                + TestS3.shared().parameters();
    }

    private static Catalog filled(String address) {
        Catalog catalog = Lakes.open(address);
        Lakes.append(Lakes.create(catalog, "sea.buoys", READINGS), List.of(row(1L, "a")));
        Lakes.create(catalog, "sea.ships", READINGS);
        Lakes.create(catalog, "town.huts", READINGS);
        return catalog;
    }

    private static List<AccessGap> gaps(String address) {
        try (Session session = new IcebergConnector().open(Address.parse(address))) {
            return session.accessGaps(Scope.all());
        }
    }

    @Test
    void aRestCatalogVendsTheKeysToItsStorage() throws Exception {
        try (RestServer server = new RestServer(filled("iceberg+jdbc://" + folder + "/c.db?" + inS3()), folder)) {
            String address =
                    server.address() + "&endpoint_url=" + TestS3.shared().endpoint();
            assertThat(gaps(address))
                    .singleElement()
                    .satisfies(gap -> assertThat(gap.problem()).contains("denied"));

            server.vended.putAll(
                    Map.of("s3.access-key-id", TestS3.READER_KEY, "s3.secret-access-key", TestS3.READER_SECRET));

            assertThat(gaps(address)).isEmpty();
            assertThat(Inspected.of(address, "buoys").sample()).containsExactly(List.of("1", "a"));
        }
    }

    @Test
    void aRestCatalogGivesNestedNamespacesAndViews() throws Exception {
        Catalog backend = filled("iceberg+file://" + folder);
        Lakes.create(backend, "sea.north.rigs", READINGS);
        ((ViewCatalog) backend)
                .buildView(TableIdentifier.of("town", "seen"))
                .withSchema(READINGS)
                .withDefaultNamespace(Namespace.of("sea"))
                .withQuery("trino", "select * from \"buoys\"")
                .withQuery("spark", "select * from `buoys`")
                .create();
        try (RestServer server = new RestServer(backend, folder)) {
            RecordedInventory inventory = RecordedInventory.of(server.address());

            assertThat(inventory.names()).containsExactlyInAnyOrder("buoys", "ships", "rigs", "huts", "seen");
            assertThat(inventory.dataset("rigs").path()).containsExactly("sea", "north", "rigs");
            assertThat(inventory.dataset("seen").viewSql()).isEqualTo("select * from `buoys`");
        }
    }

    @Test
    void aClosedTableIsReportedButALostLoginEndsTheCrawl() throws Exception {
        String address;
        try (RestServer server = new RestServer(filled("iceberg+file://" + folder), folder)) {
            address = server.address();
            server.refusal = request -> request.endsWith("/buoys") || request.endsWith("/town/tables") ? 403 : 0;
            RecordedInventory inventory = RecordedInventory.of(address);
            assertThat(inventory.names()).containsExactly("ships");
            assertThat(inventory.failed).containsOnlyKeys(List.of("sea", "buoys"), List.of("town"));
            assertThat(inventory.listed).containsExactly(List.of("sea"));

            AtomicBoolean expired = new AtomicBoolean();
            server.refusal = request -> expired.getAndSet(expired.get() || request.endsWith("/sea/tables")) ? 401 : 0;
            assertThatThrownBy(() -> RecordedInventory.of(server.address()))
                    .hasMessageContaining("Check the token")
                    .hasMessageNotContaining(RestServer.TOKEN);
            assertRefused(address + "x", ErrorCode.AUTHENTICATION_FAILED, "Refused Bearer ***");
        }
        assertRefused(address, ErrorCode.SOURCE_UNREACHABLE, "Check the host");
    }

    @Test
    void aCatalogInPostgresIsReadByALoginThatCannotWrite() {
        TestPostgres postgres = TestPostgres.shared();
        TestDatabase database = postgres.createDatabase("iceberg_catalog");
        String owner = postgres.address().replace("postgresql:", "iceberg+jdbc:") + "/iceberg_catalog";
        assertRefused(owner, ErrorCode.SOURCE_NOT_FOUND, "holds no Iceberg catalog");
        Catalogs.close(filled(owner + "?warehouse=" + folder));
        String login = postgres.createLogin("kelp-77");
        String reader = postgres.address(login, "kelp-77").replace("postgresql:", "iceberg+jdbc:")
                + "/iceberg_catalog?warehouse=" + folder;
        assertRefused(reader, ErrorCode.PERMISSION_DENIED, "iceberg_tables");
        assertRefused(reader.replace("kelp-77", "wrack-78"), ErrorCode.AUTHENTICATION_FAILED, "password");

        database.execute("grant select on iceberg_tables, iceberg_namespace_properties to " + login);

        assertThat(RecordedInventory.of(reader).failed).isEmpty();
        assertThat(Inspected.of(reader, "buoys").summary().rows()).isOne();
    }

    @Test
    void glueIsPagedAndItsOtherTablesAreLeftOut() throws IOException {
        try (GlueStandIn glue = new GlueStandIn()) {
            Catalogs.close(filled(glue.address(inS3())));
            glue.addHiveTable("sea", "legacy");
            String address = glue.address(TestS3.shared().parameters());

            assertThat(RecordedInventory.of(address).names()).containsExactly("buoys", "ships", "huts");
            assertThat(Inspected.of(address, "buoys").sample()).containsExactly(List.of("1", "a"));
            assertRefused(
                    glue.address(TestS3.shared().readerParameters()), ErrorCode.AUTHENTICATION_FAILED, "access_key_id");
        }
    }

    private void loadEachWay(DirectLoad load) {
        String columns = "id int64; label string";
        load.write("deep.floats", Strategy.REPLACE, DirectLoad.Rows.of(columns, "1|a", "2|b"));
        load.write("deep.floats", Strategy.APPEND, DirectLoad.Rows.of(columns, "3|c"));
        load.write(
                "deep.floats",
                Strategy.MERGE,
                DirectLoad.Rows.of("id decimal(21,2); label string; more date", "2|new|2031-02-04"));
        assertThat(load.rows("deep.floats"))
                .containsExactlyInAnyOrder("1.00|a|null", "2.00|new|2031-02-04", "3.00|c|null");

        load.at(
                "manifests written",
                () -> load.write("deep.floats", Strategy.APPEND, DirectLoad.Rows.of("id decimal(21,2)", "4")));
        assertThatThrownBy(
                        () -> load.write("deep.floats", Strategy.APPEND, DirectLoad.Rows.of("id decimal(21,2)", "4")))
                .hasFieldOrPropertyWithValue("code", ErrorCode.TARGET_CHANGED);
        assertThat(load.rows("deep.floats")).hasSize(4);
    }

    @Test
    void loadsThroughRestWithVendedKeysAndSurvivesALostAnswer() throws Exception {
        try (RestServer server = new RestServer(Lakes.open("iceberg+jdbc://" + folder + "/c.db?" + inS3()), folder);
                DirectLoad load = new DirectLoad(
                        server.address() + "&endpoint_url=" + TestS3.shared().endpoint(), folder)) {
            server.vended.putAll(
                    Map.of("s3.access-key-id", TestS3.ACCESS_KEY, "s3.secret-access-key", TestS3.SECRET_KEY));
            loadEachWay(load);

            server.loseAnswer.set(true);
            assertThatThrownBy(() ->
                            load.write("deep.floats", Strategy.APPEND, DirectLoad.Rows.of("id decimal(21,2)", "5")))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.OUTCOME_UNKNOWN);

            assertThat(load.sequence("deep.floats")).isEqualTo(5);
            assertThat(load.rows("deep.floats")).hasSize(5);
        }
    }

    @Test
    void loadsThroughGlue() throws IOException {
        try (GlueStandIn glue = new GlueStandIn();
                DirectLoad load = new DirectLoad(glue.address(inS3()), folder)) {
            loadEachWay(load);
        }
    }

    @Test
    void loadsThroughACatalogInPostgresThatItCreates() {
        TestPostgres.shared().createDatabase("iceberg_loads");
        String address =
                TestPostgres.shared().address().replace("postgresql:", "iceberg+jdbc:") + "/iceberg_loads?" + inS3();
        try (DirectLoad load = new DirectLoad(address, folder)) {
            loadEachWay(load);
        }
    }

    @Test
    void signsInByOAuthOrByAwsKeys() throws Exception {
        try (RestServer server = new RestServer(filled("iceberg+file://" + folder), folder)) {
            String address = server.address().replaceFirst("token=.*", "");
            String signed = address + "rest.sigv4-enabled=true&rest.signing-name=glue&region=eu-west-1";

            assertThat(RecordedInventory.of(address + "credential=" + RestServer.CLIENT + ":pw")
                            .names())
                    .hasSize(3);
            assertThat(RecordedInventory.of(signed + "&secret_access_key=pw&access_key_id=" + RestServer.CLIENT)
                            .names())
                    .hasSize(3);
            assertRefused(address + "credential=stranger:pw", ErrorCode.AUTHENTICATION_FAILED, "credential");
            assertRefused(signed, ErrorCode.INVALID_ADDRESS, "Signing needs");
        }
    }

    @Test
    void expiredStorageKeysAreRenewed() throws Exception {
        try (RestServer server = new RestServer(filled("iceberg+jdbc://" + folder + "/c.db?" + inS3()), folder)) {
            server.vended.putAll(Map.of(
                    "s3.access-key-id",
                    "old",
                    "s3.secret-access-key",
                    "old",
                    "s3.session-token",
                    "old",
                    "s3.session-token-expires-at-ms",
                    "1",
                    "client.refresh-credentials-endpoint",
                    "v1/renewed"));
            server.renewed.putAll(Map.of(
                    "s3.access-key-id",
                    TestS3.READER_KEY,
                    "s3.secret-access-key",
                    TestS3.READER_SECRET,
                    "s3.session-token",
                    "",
                    "s3.session-token-expires-at-ms",
                    "9999999999999"));

            assertThat(Inspected.of(
                                    server.address() + "&endpoint_url="
                                            + TestS3.shared().endpoint(),
                                    "buoys")
                            .sample())
                    .hasSize(1);
        }
    }

    @Test
    void googlesStorageCanBeReachedAsS3() {
        String address = "iceberg+jdbc://" + folder + "/c.db?" + inS3().replace("s3://", "gs://");
        Catalogs.close(filled(address));

        assertThat(Inspected.of(address, "buoys").sample()).hasSize(1);
    }
}
