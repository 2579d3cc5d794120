package io.cairn.connectors.postgresql;

import static io.cairn.connectors.RecordedInventory.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.testing.TcpProxy;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresFailuresTest {
    @AutoClose
    private TestDatabase database;

    @BeforeEach
    void createDatabase() {
        database = TestPostgres.shared().createDatabase();
    }

    @Test
    void aWrongOrMissingPassword() {
        assertRefused(
                database.address(TestPostgres.USER, "not-this"),
                ErrorCode.AUTHENTICATION_FAILED,
                "password",
                "'postgres'");
        assertRefused(
                database.address().replace(":" + TestPostgres.PASSWORD, ""),
                ErrorCode.AUTHENTICATION_FAILED,
                "wants a password");
    }

    @Test
    void anUnknownDatabase() {
        assertRefused(database.address() + "_x", ErrorCode.SOURCE_NOT_FOUND, "no database '" + database.name() + "_x'");
    }

    @Test
    void aDeadOrSilentServer() throws IOException {
        String address;
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            address = "postgresql://ada:slate@127.0.0.1:" + silent.getLocalPort() + "/d?connect_timeout=1";
            assertRefused(address, ErrorCode.SOURCE_UNREACHABLE, "did not answer");
        }
        assertRefused(address, ErrorCode.SOURCE_UNREACHABLE, "127.0.0.1", "refused", "running");
    }

    @Test
    void anUnknownHost() {
        // Java takes a malformed IPv6 address for an unknown host without asking a name server.
        assertRefused("postgresql://ada:slate@[1::2::3]/d", ErrorCode.SOURCE_UNREACHABLE, "host name is unknown");
    }

    @Test
    void aServerWithoutTheRequiredEncryption() {
        assertRefused(database.address() + "?sslmode=require", ErrorCode.SOURCE_UNREACHABLE, "SSL", "sslmode");
    }

    @Test
    void aMissingGrant() {
        String address = database.address(database.server().createLogin("slate"), "slate");

        database.execute("revoke select on pg_attribute from public");
        assertRefused(address, ErrorCode.PERMISSION_DENIED, "pg_attribute", "SELECT");

        database.execute("revoke connect on database " + database.name() + " from public");
        assertRefused(address, ErrorCode.PERMISSION_DENIED, "GRANT CONNECT");
    }

    @Test
    void aWithheldServerIdDoesNotStopTheCrawl() {
        database.execute("revoke execute on function pg_control_system from public; create table tides ()");
        Address address = Address.parse(database.address(database.server().createLogin("slate"), "slate"));
        RecordedInventory inventory = new RecordedInventory();

        try (Session session = new PostgresConnector().open(address)) {
            assertThat(session.serverId()).isEmpty();
            session.readInventory(Scope.all(), inventory);
        }

        assertThat(inventory.names()).containsExactly("tides");
    }

    @ParameterizedTest
    @ValueSource(strings = {"datistemplate", "reltuples", "pg_get_viewdef", "format_type"})
    void aCutConnectionFailsTheCrawlAndCompletesNoListing(String text) {
        database.execute("create table tides (height int); create view high as select * from tides");
        RecordedInventory inventory = new RecordedInventory();
        try (TcpProxy proxy = TcpProxy.to(database.server())) {
            proxy.cutWhenClientSends(text);

            assertThatThrownBy(() -> inventory.read(database.addressThrough(proxy), Scope.all()))
                    .isInstanceOf(CairnException.class)
                    .hasMessageContaining("was lost");
        }
        assertThat(inventory.listed).isEmpty();
    }

    @Test
    void aLockFailsOnlyWhatCannotBeReadWithoutIt() throws SQLException {
        database.execute("""
                create table busy (id serial primary key);
                create table busy_generated (a int, b int generated always as (a) stored);
                create table idle (id int);
                create view on_busy as select * from busy;
                create view on_idle as select * from idle
                """);

        RecordedInventory inventory =
                whileLocked("busy, busy_generated", () -> RecordedInventory.of(database.address()));

        assertThat(inventory.names()).containsExactly("busy", "idle", "on_idle");
        assertThat(inventory.failed.keySet())
                .extracting(path -> path.get(2))
                .containsExactly("busy_generated", "on_busy");
        assertThat(inventory.failed.values())
                .allMatch(cause -> cause.getMessage().contains("exclusive lock"));
    }

    @Test
    void aStatementThatOutlastsItsLimitFailsTheCrawl() throws SQLException {
        String address = database.address() + "?statement_timeout=1";

        CairnException failure = whileLocked(
                "pg_description", () -> assertRefused(address, ErrorCode.SOURCE_TIMEOUT, "statement_timeout"));

        assertThat(failure).hasMessageContaining("The limit is 1 s");
    }

    @Test
    void whatIsDroppedInMidCrawlIsReadOrFailedButNeverMissing() {
        database.execute("""
                create schema doomed;
                create type doomed.tide as enum ('ebb');
                create function doomed.next() returns int language sql as 'select 1';
                create table doomed.plain (id serial);
                create table doomed.typed (state doomed.tide);
                create table doomed.defaulted (id int default doomed.next());
                create table doomed.parted (id int) partition by list (id);
                create view doomed.seen as select * from doomed.plain;
                create view stays as select 1 as one
                """);
        RecordedInventory inventory = new RecordedInventory() {
            @Override
            public void containers(List<String> parent, List<ContainerDefinition> children) {
                super.containers(parent, children);
                if (!parent.isEmpty()) {
                    database.execute("drop schema doomed cascade");
                }
            }
        };

        inventory.read(database.address(), Scope.all());

        assertThat(inventory.names()).containsExactly("plain", "stays");
        assertThat(inventory.failed.keySet())
                .extracting(path -> path.get(2))
                .containsExactly("defaulted", "parted", "seen", "typed");
    }

    private <T> T whileLocked(String tables, Supplier<T> action) throws SQLException {
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("lock table " + tables + " in access exclusive mode");
            return action.get();
        }
    }
}
