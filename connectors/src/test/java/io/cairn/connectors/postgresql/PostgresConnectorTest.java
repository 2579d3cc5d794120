package io.cairn.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.ConnectorContract;
import io.cairn.connectors.RecordedInventory;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresConnectorTest extends ConnectorContract {
    @AutoClose
    private TestDatabase database;

    @BeforeEach
    void createDatabase() {
        database = TestPostgres.shared().createDatabase();
    }

    @Override
    protected Set<Ability> abilities() {
        return EnumSet.allOf(Ability.class);
    }

    @Override
    protected String address() {
        return database.address();
    }

    @Override
    protected List<String> defaultContainer() {
        return List.of(database.name(), "public");
    }

    @Override
    protected void execute(String sql) {
        database.execute(sql);
    }

    @Test
    void mapsTypesThroughDomainsEnumsAndArrays() {
        execute("""
                create type tide as enum ('ebb', 'flood');
                create domain code as varchar(8);
                create domain codes as code[];
                create type pair as (a int, b int)
                """);
        assertLogicalTypes("""
                numeric -> decimal
                numeric(30,12) -> decimal(30,12)
                numeric(3,-2) -> decimal(5,0)
                numeric(2,5) -> decimal(5,5)
                char(3) -> string(3)
                varchar(5)[] -> list<string(5)>
                timestamp(0) -> timestamp(0)
                timestamptz -> timestamp_tz(6)
                interval day to second(2) -> interval(2)
                interval year -> interval(6)
                jsonb -> json
                tide -> string
                codes -> list<string(8)>
                point -> other
                pair -> other
                """);
    }

    @Test
    void typesAndDefaultsReadAsInPsqlWhileViewsAreQualified() {
        execute("""
                create type tide as enum ('ebb', 'flood');
                create schema sea;
                create domain sea.depth as int not null;
                create table log (
                    id serial, dropped int, state tide default 'ebb', depth sea.depth,
                    a int generated always as identity, twice int generated always as (id * 2) stored);
                alter table log drop column dropped;
                create view recent as select id from log, pg_class
                """);

        RecordedInventory inventory = crawl();

        assertThat(inventory.dataset("log").columns())
                .extracting(
                        ColumnDefinition::nativeId,
                        ColumnDefinition::nativeType,
                        ColumnDefinition::nullable,
                        ColumnDefinition::defaultValue)
                .containsExactly(
                        tuple("1", "integer", false, "nextval('log_id_seq'::regclass)"),
                        tuple("3", "tide", true, "'ebb'::tide"),
                        tuple("4", "sea.depth", false, null),
                        tuple("5", "integer", false, "generated always as identity"),
                        tuple("6", "integer", true, "generated always as (id * 2) stored"));
        assertThat(inventory.dataset("recent").viewSql()).contains("public.log");
        assertThat(connector().resolveInView(path("recent"), List.of("public", "log")))
                .containsExactly(path("log"));
        assertThat(connector().resolveInView(path("recent"), List.of("pg_class")))
                .containsExactly(List.of(database.name(), "pg_catalog", "pg_class"));
    }

    @Test
    void findsEveryKindOfRelationAndNothingTemporary() throws SQLException {
        execute("""
                create table bare ();
                create table tides (height int);
                create table spring_tides (moon text) inherits (tides);
                create materialized view highest as select max(height) as height from tides;
                create foreign data wrapper idle;
                create server nowhere foreign data wrapper idle;
                create foreign table remote (depth int) server nowhere
                """);
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            statement.execute("create temporary table scratch (id int primary key)");

            assertThat(crawl().datasets.values())
                    .extracting(
                            DatasetDefinition::name,
                            DatasetDefinition::kind,
                            dataset -> dataset.columns().size())
                    .containsExactly(
                            tuple("bare", DatasetKind.TABLE, 0),
                            tuple("highest", DatasetKind.MATERIALIZED_VIEW, 1),
                            tuple("remote", DatasetKind.EXTERNAL_TABLE, 1),
                            tuple("spring_tides", DatasetKind.TABLE, 2),
                            tuple("tides", DatasetKind.TABLE, 1));
        }
        assertThat(crawl().dataset("highest").viewSql()).contains("public.tides");
    }

    @Test
    void foldsPartitionsAtAnyDepthIntoTheirRoot() {
        execute("""
                create schema parts;
                create table ports (id int primary key);
                create table calls (day int primary key, port int references ports, next_port int) partition by range (day);
                create table parts.early partition of calls for values from (0) to (10) partition by hash (day);
                create table parts.early_all partition of parts.early for values with (modulus 1, remainder 0);
                create table late partition of calls default;
                alter table late add foreign key (next_port) references ports, add unique (port);
                alter table parts.early_all add foreign key (next_port) references ports;
                create table fees (day int references calls);
                insert into calls select generate_series(0, 24);
                analyze calls
                """);

        RecordedInventory inventory = crawl();
        DatasetDefinition calls = inventory.dataset("calls");

        assertThat(inventory.names()).containsExactly("calls", "fees", "ports");
        assertThat(calls.partitions()).extracting(path -> path.get(2)).containsExactly("early", "early_all", "late");
        assertThat(calls.estimatedRows()).isEqualTo(25);
        assertThat(calls.estimatedBytes()).isEqualTo(2 * 8192);
        assertThat(calls.properties())
                .containsEntry("partition key", "RANGE (day)")
                .containsValue("(next_port)");
        assertThat(calls.keys())
                .containsExactly(
                        KeyDefinition.primary("calls_pkey", List.of("day")),
                        KeyDefinition.foreign("calls_port_fkey", List.of("port"), path("ports"), List.of("id")),
                        KeyDefinition.foreign(null, List.of("next_port"), path("ports"), List.of("id")));
        assertThat(inventory.dataset("fees").keys())
                .extracting(KeyDefinition::referencedPath)
                .containsExactly(path("calls"));
    }

    @Test
    void aTableThatWasNeverAnalysedHasNoSize() {
        execute("create table tides with (autovacuum_enabled = off) as select generate_series(1, 1000) as height");
        assertThat(crawl().dataset("tides").estimatedRows()).isNull();
        assertThat(crawl().dataset("tides").estimatedBytes()).isNull();

        execute("analyze tides");
        assertThat(crawl().dataset("tides").estimatedRows()).isEqualTo(1000);
    }

    @Test
    void aLoginWithNoGrantsSeesWhatTheOwnerSees() {
        String login = database.server().createLogin("slate");
        execute("""
                create schema vault;
                comment on schema vault is 'Kept close';
                create table vault.keys (id serial primary key);
                create view vault.all_keys as select * from vault.keys;
                alter role %s set search_path = vault
                """.formatted(login));

        RecordedInventory inventory = RecordedInventory.of(database.address(login, "slate"));

        assertThat(inventory.datasets).hasSize(2).isEqualTo(crawl().datasets);
        assertThat(inventory.dataset("keys").owner()).isEqualTo(TestPostgres.USER);
        assertThat(inventory.containers.get(List.of(database.name(), "vault")))
                .extracting(ContainerDefinition::comment, ContainerDefinition::owner)
                .containsExactly("Kept close", TestPostgres.USER);
    }

    @Test
    void readsMoreViewsThanOneBatchOfLocksAndMoreColumnsThanOneFetch() {
        execute("""
                create table wide (%s);
                do $$ begin for n in 1..520 loop execute format('create view v%%s as select * from wide', n); end loop; end $$;
                comment on column v99.c20 is 'Last of all'
                """.formatted(
                IntStream.rangeClosed(1, 20).mapToObj(n -> "c" + n + " int").collect(Collectors.joining(","))));

        RecordedInventory inventory = crawl();

        assertThat(inventory.datasets.values())
                .hasSize(521)
                .allMatch(dataset -> dataset.columns().size() == 20);
        assertThat(inventory.datasets.values())
                .filteredOn(dataset -> dataset.viewSql() != null)
                .hasSize(520);
        assertThat(inventory.dataset("v99").columns().get(19).comment()).isEqualTo("Last of all");
    }
}
