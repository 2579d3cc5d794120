package io.cairn.connectors.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.WarehouseContract;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Session;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.testing.warehouse.Refusal;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.nio.charset.StandardCharsets;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.Test;

class SnowflakeConnectorTest extends WarehouseContract {
    @Override
    protected Vendor vendor() {
        return Vendor.SNOWFLAKE;
    }

    @Override
    protected WarehouseClient connect(Address address) {
        return new SnowflakeConnector().connect(address);
    }

    private String login(String parameters) {
        try (Session session = connector()
                .open(Address.parse("snowflake://crawler@" + warehouse.standIn().hostAndPort() + "?warehouse=SMALL&"
                        + parameters))) {
            return session.login();
        }
    }

    @Test
    void signsInByTokenAndByOAuth() {
        assertThat(login("token=" + StandIn.SECRET)).isEqualTo("CRAWLER as CATALOG");
        assertThat(login("authenticator=OAUTH&token=" + StandIn.SECRET)).isEqualTo("CRAWLER as CATALOG");
        assertThatThrownBy(() -> login("authenticator=externalbrowser")).hasMessageContaining("snowflake_jwt");
        assertThatThrownBy(() -> login("role=r")).hasMessageContaining("needs a password, a private_key or a token");
    }

    @Test
    void signsInByAKeyPairInEverySpelling() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        String body = Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded());
        String pem = "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n";
        assertThatThrownBy(() -> login("private_key=" + pem)).hasMessageContaining("refused the sign-in");

        warehouse.standIn().trust(pair.getPublic());
        for (String key : List.of(
                pem,
                body,
                pem.replace("\r\n", "\\n"),
                Base64.getEncoder().encodeToString(pem.getBytes(StandardCharsets.UTF_8)))) {
            assertThat(login("private_key=" + key)).startsWith("CRAWLER");
        }
        String encrypted = "private_key=" + encrypt(pair.getPrivate(), "sesame");
        assertThat(login(encrypted + "&private_key_passphrase=sesame")).startsWith("CRAWLER");
        assertThatThrownBy(() -> login(encrypted + "&private_key_passphrase=barley"))
                .hasMessageContaining("private_key_passphrase");
        assertThatThrownBy(() -> login("private_key=rubbish")).hasMessageContaining("private_key cannot be read");
    }

    private static String encrypt(PrivateKey key, String passphrase) throws Exception {
        String algorithm = "PBEWithSHA1AndDESede";
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.ENCRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(passphrase.toCharArray())));
        return Base64.getEncoder()
                .encodeToString(new EncryptedPrivateKeyInfo(cipher.getParameters(), cipher.doFinal(key.getEncoded()))
                        .getEncoded());
    }

    @Test
    void refusesASessionWithoutAWarehouse() {
        RecordedInventory.assertRefused(
                warehouse.standIn().address().replace("SMALL", "OTHER"), ErrorCode.PERMISSION_DENIED, "warehouse=");
    }

    @Test
    void everySpellingOfAnAccountHasOneLocation() {
        Location location = connector().locate(Address.parse("snowflake://u@MyOrg-my_account/sales"));
        assertThat(location)
                .extracting(Location::label, Location::database)
                .containsExactly("myorg-my-account", "SALES");
        Address ofDepot = connector()
                .fromDepot(
                        Map.of(
                                "url",
                                "https://myorg-my-account.privatelink.snowflakecomputing.com:443/",
                                "database",
                                "\"SALES\"",
                                "warehouse",
                                "w"),
                        Map.of("username", "u", "password", "p"));
        assertThat(connector().locate(ofDepot)).isEqualTo(location);
        assertThat(connector()
                        .locate(connector()
                                .fromDepot(Map.of("account", "myorg-my_account", "database", "Sales"), Map.of())))
                .isEqualTo(location);
        assertThatThrownBy(() -> connector().locate(Address.parse("snowflake://u@account?ssl=off")))
                .hasMessageContaining("only for localhost");
    }

    @Test
    void mapsTypesAndListsNestedFields() {
        execute("""
                create table typed (a int, b number(9, 0), c timestamp_ntz, d timestamp_tz(6), e variant, f binary,
                  g array(object(sku string, sizes map(string, float))))""");
        List<ColumnDefinition> columns = crawl().dataset("TYPED").columns();
        assertThat(columns)
                .extracting(column -> column.type().toString())
                .startsWith("decimal(38,0)", "int64", "timestamp(9)", "timestamp_tz(6)", "json", "binary");
        assertThat(columns.get(6).type().toString())
                .isEqualToIgnoringCase("list<struct<sku:string,sizes:map<string,float64>>>");
        assertThat(columns.get(6).fields())
                .extracting(ColumnDefinition::nativeType)
                .containsExactly("VARCHAR", "MAP(VARCHAR, FLOAT)");
    }

    @Test
    void listsEveryKindOfTableWithItsSql() {
        StandIn standIn = warehouse.standIn();
        execute("""
                create transient table a (id int) cluster by (id); create iceberg table b (id int); create external table c (id int);
                create materialized view d as select id from a; create secure view e as select id from a;
                create dynamic table f target_lag = '1 hour' warehouse = small as select id from a""");
        assertThat(crawl().datasets.values())
                .extracting(
                        DatasetDefinition::kind,
                        dataset -> dataset.properties().get("type"),
                        dataset -> dataset.viewSql() != null)
                .containsExactly(
                        tuple(DatasetKind.TABLE, "transient table", false),
                        tuple(DatasetKind.TABLE, "iceberg table", false),
                        tuple(DatasetKind.EXTERNAL_TABLE, "external table", false),
                        tuple(DatasetKind.MATERIALIZED_VIEW, "materialized view", true),
                        tuple(DatasetKind.VIEW, "view", true),
                        tuple(DatasetKind.MATERIALIZED_VIEW, "dynamic table", true));

        standIn.revoke(List.of("SNOWFLAKE"));
        RecordedInventory withoutGrant = crawl();
        assertThat(withoutGrant.dataset("E").viewSql()).isNull();
        assertThat(withoutGrant.notices.get(path("E"))).contains("OBJECT_VIEWER TO ROLE CATALOG");
    }

    @Test
    void pagesPastTheRowLimitOfShow() {
        createViews("small", 2);
        createViews("large", 10_010);
        int before = warehouse.standIn().received().size();
        assertThat(crawl().datasets.values())
                .filteredOn(dataset -> dataset.viewSql() != null)
                .hasSize(10_012);
        assertThat(warehouse.standIn().received().size() - before).isLessThan(20);
    }

    @Test
    void samplesAHugeTableByEnoughBlocksAndThenByRows() {
        warehouse.standIn();
        execute("create table huge as select range as id from range(20000)");
        DatasetDefinition huge = DatasetDefinition.builder(path("HUGE"), DatasetKind.TABLE)
                .estimatedBytes(1L << 40)
                .build();
        try (Session session = connector().open(Address.parse(address()))) {
            SqlContents contents = (SqlContents) session.contents(huge).orElseThrow();
            assertThat(contents.sampledTable("0.0001", true))
                    .contains("sample system (0.0762939)", "sample bernoulli (0.131072)");
            List<String> count = new ArrayList<>();
            contents.query(
                    "select count(*) from " + contents.sampledTable("100", true), Duration.ofMinutes(1), count::addAll);
            assertThat(count).containsExactly("20000");
        }
    }

    @Test
    void aUsersLimitOnRowsCutsNothing() {
        createViews("many", 5);
        warehouse.standIn().limitResults(2);
        assertThat(crawl().datasets).hasSize(6);
    }

    @Test
    void aFailureOfAccountUsageCostsOnlyWhatItHolds() {
        StandIn standIn = warehouse.standIn();
        execute("create table a (id int); create secure view b as select id from a");
        standIn.beforeEachStatement(sql -> {
            if (sql.contains("account_usage")) {
                throw new Refusal(Refusal.Kind.CANCELLED, "out of time");
            }
        });
        RecordedInventory inventory = crawl();
        assertThat(inventory.names()).containsExactly("A", "B");
        assertThat(inventory.notices.toString())
                .contains(
                        "Tags are unknown. A query ran out of time",
                        "The SQL of a secure view is unknown. A query ran out of time");
    }
}
