package io.cairn.connectors.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.WarehouseContract;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.testing.warehouse.Refusal;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabricksConnectorTest extends WarehouseContract {
    private static final String NESTED = "array<struct<sku:string,sizes:map<string,bigint>>>";

    @Override
    protected Vendor vendor() {
        return Vendor.DATABRICKS;
    }

    @Override
    protected WarehouseClient connect(Address address) {
        return new DatabricksConnector().connect(address);
    }

    @Test
    void signsInAsAServicePrincipalAndRenewsItsToken() throws InterruptedException {
        StandIn standIn = warehouse.standIn();
        String address = "databricks://" + standIn.hostAndPort() + "?http_path=/sql/1.0/warehouses/w1&client_id="
                + StandIn.USER + "&client_secret=";
        RecordedInventory.assertRefused(address + "wrong", ErrorCode.AUTHENTICATION_FAILED, "client_secret");

        standIn.tokensLast(Duration.ofSeconds(3));
        try (WarehouseClient client = connect(Address.parse(address + StandIn.SECRET))) {
            Thread.sleep(3_200);
            assertThat(client.row("select 1")).containsExactly("1");
        }
    }

    @Test
    void refusesAWarehouseThatIsNotThere() {
        RecordedInventory.assertRefused(
                warehouse.standIn().address().replace("w1", "w2"), ErrorCode.SOURCE_NOT_FOUND, "http_path");
        RecordedInventory.assertRefused(
                warehouse.standIn().address() + ";LogPath=/tmp", ErrorCode.INVALID_ADDRESS, "http_path");
    }

    @Test
    void aDepotAndAnAddressHaveOneLocation() {
        Address ofDepot = connector()
                .fromDepot(
                        Map.of(
                                "host",
                                "https://DBC-1.cloud.databricks.com/",
                                "http_path",
                                "sql/1.0/warehouses/a1",
                                "catalog",
                                "Sales"),
                        Map.of("token", "t"));
        assertThat(connector().locate(ofDepot))
                .isEqualTo(
                        connector()
                                .locate(
                                        Address.parse(
                                                "databricks://token:t@dbc-1.cloud.databricks.com:443?http_path=/sql/1.0/warehouses/b2&catalog=sales")));
        assertThatThrownBy(() -> connector().locate(Address.parse("databricks://token:t@host")))
                .hasMessageContaining("http_path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            decimal(10,2) | decimal(10,2)
            timestamp | timestamp_tz(6)
            string collate UTF8_LCASE | string
            interval day to second | other
            struct<> | struct<>
            struct<`a:b`: int NOT NULL COMMENT 'x, \\'y\\' > z', c d:varchar(3)> | struct<"a:b":int32,"c d":string(3)>
            map<string,array<struct<a:date>>> | map<string,list<struct<a:date>>>
            struct<a:int,... 3 more fields> | other
            array<int | other
            """)
    void readsTypes(String printed, String logical) {
        assertThat(DatabricksTypes.column("c", printed).type()).hasToString(logical);
    }

    @Test
    void listsEveryKindOfTableWithItsSql() {
        warehouse.standIn();
        execute("create table a (items " + NESTED
                + "); create streaming table b (id int); create table c (id int) location 's3://lake/c';"
                + "create materialized view d as select id\nfrom b; create view v as select id from b");
        RecordedInventory inventory = crawl();
        assertThat(inventory.datasets.values())
                .extracting(
                        DatasetDefinition::kind,
                        dataset -> dataset.properties().get("type"),
                        DatasetDefinition::viewSql)
                .containsExactly(
                        tuple(DatasetKind.TABLE, "managed", null),
                        tuple(DatasetKind.TABLE, "streaming table", null),
                        tuple(DatasetKind.EXTERNAL_TABLE, "external", null),
                        tuple(DatasetKind.MATERIALIZED_VIEW, "materialized view", "select id\nfrom b"),
                        tuple(DatasetKind.VIEW, "view", "select id from b"));
        assertThat(inventory.dataset("a").columns().get(0).fields())
                .extracting(ColumnDefinition::name)
                .containsExactly("sku", "sizes");
    }

    @Test
    void coversTheHiveMetastoreInOneCommandForEachSchema() {
        StandIn standIn = warehouse.standIn();
        standIn.execute("create table a (id bigint not null, items " + NESTED
                + "); comment on table a is 'Old'; create table b (id int); create view c as select id\nfrom a");
        RecordedInventory inventory = RecordedInventory.of(standIn.address());
        assertThat(inventory.dataset("a").path()).containsExactly("hive_metastore", "default", "a");
        assertThat(inventory.dataset("a").comment()).isEqualTo("Old");
        assertThat(inventory.dataset("a").columns())
                .extracting(ColumnDefinition::nativeType, ColumnDefinition::nullable)
                .containsExactly(tuple("bigint", false), tuple(NESTED, true));
        assertThat(inventory.dataset("c").viewSql()).isEqualTo("select id\nfrom a");
        assertThat(standIn.received()).noneMatch(sql -> sql.contains("describe"));

        standIn.beforeEachStatement(sql -> {
            if (sql.contains("show table extended") || sql.endsWith("`b`")) {
                throw new Refusal(Refusal.Kind.OTHER, "b is broken");
            }
        });
        RecordedInventory broken = RecordedInventory.of(standIn.address());
        assertThat(broken.failed).containsOnlyKeys(List.of(List.of("hive_metastore", "default", "b")));
        assertThat(broken.dataset("c")).isEqualTo(inventory.dataset("c"));
        assertThat(broken.dataset("a").columns().get(1))
                .isEqualTo(inventory.dataset("a").columns().get(1));
    }

    @Test
    void aResultThatIsCutShortIsRefused() {
        warehouse.standIn().limitResults(2);
        try (WarehouseClient client = connect(Address.parse(address()))) {
            assertThat(client.row("select * from range(2)")).hasSize(2);
            assertThatThrownBy(() -> client.row("select * from range(3)")).hasMessageContaining("cut the result short");
        }
    }

    @Test
    void aBrokenViewCostsOnlyItsOwnSql() {
        warehouse.standIn();
        execute(
                "create table base (id int); create view bad as select id from base; create view good as select id from base");
        warehouse.standIn().beforeEachStatement(sql -> {
            if (sql.contains("show table extended") || sql.endsWith("`bad`")) {
                throw new Refusal(Refusal.Kind.OTHER, "bad is broken");
            }
        });
        RecordedInventory inventory = crawl();
        assertThat(inventory.dataset("bad").viewSql()).isNull();
        assertThat(inventory.dataset("good").viewSql()).isEqualTo("select id from base");
        assertThat(inventory.notices.toString())
                .contains("bad", "The SQL of a view is unknown")
                .doesNotContain("broken");
    }
}
