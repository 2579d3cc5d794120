package io.cairn.connectors.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.ConnectorContract;
import io.cairn.connectors.RecordedInventory;
import io.cairn.core.ErrorCode;
import io.cairn.testing.TcpProxy;
import io.cairn.testing.TestMariaDb;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MySqlConnectorTest extends ConnectorContract {
    private TestMariaDb server;
    private String database;

    @BeforeEach
    void create() {
        server = TestMariaDb.shared();
        database = server.createDatabase();
    }

    @AfterEach
    void drop() {
        if (database != null) {
            server.execute("", "drop database " + database);
        }
    }

    @Override
    protected Set<Ability> abilities() {
        return Set.of(Ability.COMMENTS, Ability.LOGINS);
    }

    @Override
    protected String address() {
        return server.address(database);
    }

    @Override
    protected List<String> defaultContainer() {
        return List.of(database);
    }

    /** Puts the suite's statements in this system's words. */
    @Override
    protected void execute(String sql) {
        server.execute(
                database,
                sql.replace("code text", "code varchar(9)")
                        .replace(
                                "varchar(9) references BERTHS (CODE), foreign key (n, d) references berths",
                                "varchar(9), foreign key (code) references berths (CODE), foreign key (n, d) references berths (number, dock)")
                        .replace("port int references ports (id)", "port int, foreign key (port) references ports (id)")
                        .replace("comment on table tides is", "alter table tides comment")
                        .replace("comment on column tides.height is", "alter table tides modify height int comment"));
    }

    @Override
    protected boolean hasServerId() {
        return System.getenv("CAIRN_TEST_MYSQLD") != null;
    }

    @Override
    protected boolean allowsName(String name) {
        return !name.endsWith(" ") && name.codePoints().allMatch(Character::isBmpCodePoint);
    }

    @Test
    void readsTypes() {
        assertLogicalTypes("""
                tinyint(1) -> int8
                int unsigned -> int64
                bigint unsigned -> decimal(20,0)
                bit(4) -> int64
                decimal(30,12) -> decimal(30,12)
                varchar(20) -> string(20)
                enum('a(1)','b') -> string
                mediumblob -> binary
                datetime(3) -> timestamp(3)
                timestamp null -> timestamp_tz(0)""");
    }

    @Test
    void aBrokenViewAndANamesakeFailAlone() {
        execute(
                "create table gone (a int); create view broken as select a from gone; drop table gone; create table \"Twin\" (a int); create table twin (a int)");

        RecordedInventory inventory = crawl();
        assertThat(inventory.names()).containsExactly("Twin");
        assertThat(inventory.failed).containsOnlyKeys(path("broken"), path("twin"));
    }

    @Test
    void namesWhatIsWrongWithAnAddress() {
        RecordedInventory.assertRefused(
                address().replace(TestMariaDb.PASSWORD, "mistaken"), ErrorCode.AUTHENTICATION_FAILED, TestMariaDb.USER);
        RecordedInventory.assertRefused(address() + "_missing", ErrorCode.SOURCE_NOT_FOUND, "_missing");
        try (TcpProxy proxy = TcpProxy.to(server.host(), server.port())) {
            proxy.cut();
            RecordedInventory.assertRefused(
                    address().replace(":" + server.port(), ":" + proxy.port()),
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Cannot connect");
        }
    }
}
