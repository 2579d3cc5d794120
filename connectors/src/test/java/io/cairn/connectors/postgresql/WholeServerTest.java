package io.cairn.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.RecordedInventory;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.CairnException;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.testing.TcpProxy;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WholeServerTest {
    @AutoClose
    private TestPostgres server;

    @BeforeEach
    void startServer() {
        server = TestPostgres.start(Map.of());
    }

    @Test
    void readsEveryDatabaseThatTheLoginCanOpenAndSaysWhyNotTheRest() {
        server.createDatabase("a_broken").execute("revoke select on pg_constraint from public");
        server.createDatabase("closed").execute("revoke connect on database closed from public");
        server.createDatabase("filtered");
        server.createDatabase("north/sea ?+").execute("create table buoys ()");
        server.execute("create database south template \"north/sea ?+\"");
        server.execute("create extension pg_stat_statements");
        String address = server.address(server.createLogin("slate"), "slate");
        Scope scope = Scope.of(NameFilter.of(List.of(), List.of("filtered")), NameFilter.all(), NameFilter.all());

        RecordedInventory inventory = new RecordedInventory().read(address, scope);

        assertThat(inventory.datasets.keySet())
                .containsExactly(List.of("north/sea ?+", "public", "buoys"), List.of("south", "public", "buoys"));
        assertThat(inventory.datasets.values())
                .extracting(DatasetDefinition::nativeId)
                .doesNotHaveDuplicates();
        assertThat(inventory.skipped)
                .isEqualTo(Map.of(List.of("closed"), ServerInventory.NO_ACCESS, List.of("filtered"), Scope.FILTERED));
        assertThat(inventory.failed).containsOnlyKeys(List.of(List.of("a_broken")));
        assertThat(inventory.containers.keySet()).doesNotContain(List.of("postgres"), List.of("template1"));

        server.execute("create table notes ()");
        assertThat(RecordedInventory.of(address).datasets).containsKey(List.of("postgres", "public", "notes"));

        server.execute("revoke connect on database postgres from public");
        assertThat(RecordedInventory.of(address).skipped).containsEntry(List.of("postgres"), ServerInventory.NO_ACCESS);
    }

    @Test
    void aLostServerEndsTheCrawl() {
        server.createDatabase("first");
        server.createDatabase("second");
        try (TcpProxy proxy = TcpProxy.to(server)) {
            RecordedInventory inventory = new RecordedInventory() {
                @Override
                public void datasetsListed(List<String> container) {
                    proxy.cut();
                }
            };
            String address = server.address().replace(":" + server.port(), ":" + proxy.port());

            assertThatThrownBy(() -> inventory.read(address, Scope.all())).isInstanceOf(CairnException.class);
            assertThat(inventory.failed).isEmpty();
        }
    }

    @Test
    void everyQueryIsMarkedAsCairns() throws SQLException {
        TestDatabase database = server.createDatabase();
        database.execute("create extension pg_stat_statements; create view one as select 1 as n");
        String login = server.createLogin("slate");
        RecordedInventory.of(database.address(login, "slate"));

        try (Queries queries = new Queries(database.connect(), 0)) {
            assertThat(queries.list(
                            "select query from pg_stat_statements where userid = ?::regrole",
                            row -> row.getString(1),
                            login))
                    .filteredOn(query -> !query.matches("BEGIN READ ONLY|ROLLBACK"))
                    .isNotEmpty()
                    .allMatch(query -> query.startsWith("/* cairn */"));
        }
    }
}
