package io.cairn.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.testing.warehouse.Refusal;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.TestWarehouse;
import io.cairn.testing.warehouse.Vendor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.DriverManager;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What both warehouse connectors must do, through the real driver. */
public abstract class WarehouseContract extends ConnectorContract {
    protected TestWarehouse warehouse;

    protected abstract Vendor vendor();

    protected abstract WarehouseClient connect(Address address);

    @BeforeEach
    void createDatabase() {
        warehouse = TestWarehouse.of(vendor(), (address, statements) -> {
            try (WarehouseClient client = connect(Address.parse(address))) {
                statements.forEach(client::execute);
            }
        });
    }

    @AfterEach
    void dropDatabase() {
        warehouse.close();
    }

    @Override
    protected Set<Ability> abilities() {
        return EnumSet.of(Ability.SCHEMAS, Ability.COMMENTS, Ability.LOGINS);
    }

    @Override
    protected String address() {
        return warehouse.address();
    }

    @Override
    protected List<String> defaultContainer() {
        return warehouse.path();
    }

    /** Spells the shared contract's tables so that Databricks takes them too. */
    @Override
    protected void execute(String sql) {
        warehouse.execute(sql.replace(" text", " string").replace(" default 1 unique", ""));
    }

    protected final String database() {
        return defaultContainer().get(0);
    }

    /** Makes many views quickly, past the driver. */
    protected final void createViews(String schema, int count) {
        warehouse
                .standIn()
                .execute("use database " + database() + "; create schema " + schema + "; create table " + schema
                        + ".base (id int);"
                        + IntStream.range(0, count)
                                .mapToObj(number -> "create view " + schema + ".v" + number + " as select id from base")
                                .collect(Collectors.joining(";")));
    }

    @Test
    @Override
    void readsColumnsInOrderWithTypesDefaultsAndNullability() {
        execute("create table buoys (serial decimal(12, 2) not null, depth double, label string)");
        DatasetDefinition buoys = crawl().dataset(stored("buoys"));
        assertThat(buoys.kind()).isEqualTo(DatasetKind.TABLE);
        assertThat(buoys.owner()).isNotEmpty();
        assertThat(buoys.columns())
                .extracting(ColumnDefinition::name, column -> column.type().toString(), ColumnDefinition::nullable)
                .containsExactly(
                        tuple(stored("serial"), "decimal(12,2)", false),
                        tuple(stored("depth"), "float64", true),
                        tuple(stored("label"), "string", true));
    }

    @Test
    @Override
    void readsKeysInTheirDeclaredOrderAndStoredSpelling() {
        execute("""
                create table berths (dock int not null, place int not null, primary key (place, dock));
                create table calls (d int, p int, foreign key (p, d) references berths (place, dock))""");
        RecordedInventory inventory = crawl();
        List<String> key = List.of(stored("place"), stored("dock"));
        assertThat(inventory.dataset(stored("berths")).keys())
                .extracting(KeyDefinition::kind, KeyDefinition::columns)
                .containsExactly(tuple(KeyDefinition.Kind.PRIMARY, key));
        assertThat(inventory.dataset(stored("calls")).keys())
                .extracting(KeyDefinition::columns, KeyDefinition::referencedPath, KeyDefinition::referencedColumns)
                .containsExactly(tuple(List.of(stored("p"), stored("d")), path(stored("berths")), key));
    }

    /** Databricks forbids dots, spaces and slashes in names. The filter puts each name into a string of SQL. */
    @ParameterizedTest
    @ValueSource(strings = {"it's--?", "größe港", "select", "a\\b\"c`d"})
    @Override
    void keepsOddNamesExactly(String name) {
        String quote = vendor() == Vendor.SNOWFLAKE ? "\"" : "`";
        String quoted = quote + name.replace(quote, quote + quote) + quote;
        warehouse.execute("create table " + quoted + " (" + quoted + " int); create table other (id int)");
        DatasetDefinition table = new RecordedInventory()
                .read(address(), Scope.around(List.of(path(name))))
                .dataset(name);
        assertThat(table.columns()).extracting(ColumnDefinition::name).containsExactly(name);
    }

    @Test
    @Override
    void refusesAnUnknownParameter() {
        RecordedInventory.assertRefused(
                address() + "&socketFactory=some.Class", ErrorCode.INVALID_ADDRESS, "socketFactory");
    }

    @Test
    void refusesAWrongSecretAMissingDatabaseAndAnExpiredToken() {
        StandIn standIn = warehouse.standIn();
        RecordedInventory.assertRefused(
                address().replace(StandIn.SECRET, "not-the-secret"),
                ErrorCode.AUTHENTICATION_FAILED,
                "refused the sign-in");
        RecordedInventory.assertRefused(
                address().replace(database(), "nowhere"), ErrorCode.SOURCE_NOT_FOUND, stored("nowhere"), "grant");
        standIn.expireTokens(true);
        RecordedInventory.assertRefused(address(), ErrorCode.AUTHENTICATION_FAILED, "expired");
    }

    @Test
    void theDriverIsNotOnTheClassPath() {
        crawl();
        assertThat(Collections.list(DriverManager.getDrivers()))
                .noneMatch(driver -> driver.getClass().getName().matches(".*(snowflake|databricks).*"));
        assertThat(DocumentBuilderFactory.newInstance().getClass().getName()).doesNotContain("snowflake", "databricks");
        assertThat(warehouse.standIn().queryTag()).contains("cairn");
    }

    @Test
    void asksOnlyForWhatTheFiltersLeave() {
        createViews("wanted", 3);
        createViews("unwanted", 3);
        int before = warehouse.standIn().received().size();
        Scope scope = Scope.of(
                NameFilter.all(), NameFilter.of(List.of("wanted"), List.of()), NameFilter.of(List.of("v1"), List.of()));
        assertThat(new RecordedInventory().read(address(), scope).names()).containsExactly(stored("v1"));
        List<String> sent = warehouse.standIn().received().stream().skip(before).toList();
        assertThat(sent).noneMatch(sql -> sql.contains(stored("unwanted")));
        assertThat(sent)
                .filteredOn(sql -> sql.contains("information_schema.columns"))
                .singleElement()
                .asString()
                .contains("in ('" + stored("v1") + "')");
    }

    @Test
    void pagesRoundTooMuchData() {
        createViews("small", 2);
        createViews("large", 70);
        RecordedInventory whole = crawl();
        warehouse.standIn().limitInformationSchema(20);
        RecordedInventory paged = crawl();
        assertThat(paged.datasets).hasSize(74).isEqualTo(whole.datasets);
        assertThat(paged.listed).isEqualTo(whole.listed);
    }

    @Test
    void aDatabaseThatFailsStopsNoOther() {
        StandIn standIn = warehouse.standIn();
        execute("create table kept (id int)");
        standIn.execute("create database broken");
        standIn.beforeEachStatement(sql -> {
            if (sql.contains(stored("broken"))) {
                throw new Refusal(Refusal.Kind.OTHER, "planted");
            }
        });
        RecordedInventory inventory = RecordedInventory.of(standIn.address());
        assertThat(inventory.names()).containsExactly(stored("kept"));
        assertThat(inventory.failed).containsOnlyKeys(List.of(List.of(stored("broken"))));
        assertThat(inventory.failed.toString()).doesNotContain("planted");
    }

    @Test
    void namesTheGrantsThatAreMissing() {
        execute("create table open_to_all (id int); create schema closed; create table closed.t (id int)");
        try (Session session = connector().open(Address.parse(address()))) {
            warehouse.standIn().revokeSelect(List.of(database(), stored("closed")));
            warehouse
                    .standIn()
                    .revoke(vendor() == Vendor.SNOWFLAKE ? List.of("SNOWFLAKE") : List.of("system", "access"));
            List<AccessGap> gaps = session.accessGaps(Scope.all());
            assertThat(gaps)
                    .extracting(AccessGap::need, AccessGap::total)
                    .containsExactly(tuple(AccessGap.Need.ROWS, false), tuple(AccessGap.Need.QUERY_HISTORY, false));
            assertThat(gaps.get(0).cure()).contains("GRANT", "SELECT", stored("closed"));
        }
    }

    @Test
    void cancelStopsAStatementInTheWarehouse() {
        StandIn standIn = warehouse.standIn();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try (WarehouseClient client = connect(Address.parse(address()))) {
            standIn.beforeEachStatement(sql -> {
                var unused = timer.scheduleWithFixedDelay(client::cancel, 100, 100, TimeUnit.MILLISECONDS);
            });
            assertThatThrownBy(() -> client.row(
                            "select max(md5(a.range::string || b.range)) from range(1000000) a, range(1000000) b"))
                    .isInstanceOfSatisfying(
                            CairnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
        } finally {
            timer.shutdownNow();
        }
    }

    @Test
    void aServerThatHangsUpIsUnreachable() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", HttpExchange::close);
        server.start();
        try {
            String place = "127.0.0.1:" + server.getAddress().getPort();
            RecordedInventory.assertRefused(
                    address().replace(warehouse.standIn().hostAndPort(), place), ErrorCode.SOURCE_UNREACHABLE, place);
        } finally {
            server.stop(0);
        }
    }
}
