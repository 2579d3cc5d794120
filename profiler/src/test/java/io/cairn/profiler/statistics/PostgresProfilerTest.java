package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.postgresql.PostgresConnector;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresProfilerTest extends ProfilerContract {
    private TestDatabase database;

    @BeforeEach
    void createDatabase() {
        database = TestPostgres.shared().createDatabase();
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Override
    void execute(String sql) {
        database.execute(sql);
    }

    @Override
    OpenSource open() {
        return new OpenSource(new PostgresConnector(), database.address());
    }

    @Override
    String failingExpression() {
        return "cast(secret as integer)";
    }

    @Test
    void hugeAndNonFiniteNumbersDoNotOverflow() throws SQLException {
        TableProfile profile = given("""
                create table t (big numeric, vast numeric, f float8, d timestamptz);
                insert into t values (1e25, 1e400, 1.7e308, 'infinity'), (1e25, 3e400, 1.7e308, '4000-01-01 BC'),
                  (null, 'NaN', '-Infinity', '294276-01-01'), (null, null, 'NaN', null)""").profile("t");

        assertThat(profile.failures()).isEmpty();
        assertThat(column(profile, "big").max()).isEqualTo("1" + "0".repeat(25));
        assertThat(column(profile, "big").mean()).isEqualByComparingTo("1e25");
        assertThat(column(profile, "vast").mean()).isEqualByComparingTo("2e400");
        assertThat(column(profile, "f").mean()).isEqualByComparingTo("1.7e308");
        assertThat(column(profile, "f")).extracting("min", "unmeasured").containsExactly("-Infinity", 2L);
        assertThat(column(profile, "d")).extracting("max", "unmeasured").containsExactly("infinity", 1L);
    }

    @Test
    void profilesTypesThatHaveNoOrderOrEquality() throws SQLException {
        OpenSource opened = given("""
                create type tide as enum ('ebb', 'flood');
                create type pair as (a int, b json);
                create table t as select tide::tide, '{"a": 1}'::json j, array['{}'::json] js, point(1, 2) p, '<a/>'::xml x,
                  '\\x00ff'::bytea b, 1::money m, 1::oid o, '1 day'::interval i, '10:00+02'::timetz z, '10:00'::time c,
                  '::1'::inet n, int4range(1, 2) r, 'a'::tsvector v, b'01' bits, row(1, '1')::pair, true yes,
                  md5('')::uuid u, 'a'::"char" ch, repeat('long', 1000000) essay
                from unnest(array['ebb', 'flood']) tide;
                create table no_columns ()""");
        TableProfile profile = opened.profile("t");

        assertThat(profile.failures()).isEmpty();
        assertThat(profile.columns())
                .extracting(ColumnProfile::distinct)
                .hasSize(20)
                .startsWith(2L)
                .containsOnly(1L, 2L);
        assertThat(column(profile, "essay").max()).hasSize(256);
        assertThat(column(profile, "essay").lengths().max()).isEqualTo(4_000_000);
        assertThat(opened.profiler("t").sampleValues().unchecked()).isEmpty();
        assertThat(opened.profile("no_columns").rows()).isZero();
    }

    @Test
    void scansATableTwiceAndMarksEveryQuery() throws SQLException {
        given(
                        "create extension pg_stat_statements",
                        "create table watched as select i, i::text s, now() from generate_series(1, 99) i")
                .profile("watched");

        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet logged = statement.executeQuery("""
                        select sum(calls * (array_length(string_to_array(query, '"watched"'), 1) - 1)),
                               bool_and(query like '/* cairn */%')
                        from pg_stat_statements where query like '%"watched"%'""")) {
            logged.next();
            assertThat(logged.getInt(1)).isEqualTo(2);
            assertThat(logged.getBoolean(2)).isTrue();
        }
    }

    @Test
    void aWideTableGetsASmallerSampleAndKeepsTheGroupsThatWereDoneInTime() throws SQLException {
        String quick = IntStream.range(0, 100).mapToObj(i -> "true c" + i).collect(Collectors.joining(", "));
        TableProfile profile = given(
                        "create function slow() returns int stable language plpgsql as 'begin raise query_canceled; end'",
                        "create view v as select " + quick + ", slow() from generate_series(1, 100)")
                .profiler("v", ProfileOptions.DEFAULTS.withSampleRows(100))
                .profile(column -> true);

        assertThat(profile.sampledRows()).isLessThan(100);
        assertThat(profile.columns()).hasSize(100);
        assertThat(profile.failures()).containsOnlyKeys("slow");
    }

    @Test
    void missingGrantsStopNothingElse() {
        String login = database.server().createLogin("pw");
        execute("""
                create table shut as select 1 n; create table ajar as select 1 n, 2 hidden;
                grant select (n) on ajar to %s""".formatted(login));

        try (OpenSource opened = new OpenSource(new PostgresConnector(), database.address(login, "pw"))) {
            assertThatThrownBy(() -> opened.profile("shut")).hasMessageContaining("Grant SELECT");
            TableProfile ajar = opened.profile("ajar");
            assertThat(ajar.columns()).extracting(ColumnProfile::name).containsExactly("n");
            assertThat(ajar.failures()).containsOnlyKeys("hidden");
        }
    }

    @Test
    void theMarkerOutlastsWritesElsewhereButNoneToAPartitionOrAnEnum() throws SQLException {
        String marker = given("""
                create type tide as enum ('ebb'); create table t (n int, e tide) partition by list (n);
                create table part partition of t default; insert into t values (1, 'ebb')""").profiler("t").changeMarker().orElseThrow();

        assertThat(given("create table other as select 1").profiler("t").isUnchangedSince(marker))
                .isTrue();
        for (String change :
                List.of("update part set n = 2", "alter type tide rename value 'ebb' to 'low'", "truncate t")) {
            TableProfiler profiler = given(change).profiler("t");
            assertThat(profiler.isUnchangedSince(marker)).as(change).isFalse();
            marker = profiler.changeMarker().orElseThrow();
        }
    }

    @Test
    void reachesEveryDatabaseOfAServerAndPassesOverAnUnfilledView() throws SQLException {
        OpenSource opened =
                given("create table t as select 1 n; create materialized view m as select 1 n with no data");

        try (Session server =
                new PostgresConnector().open(Address.parse(database.server().address()))) {
            assertThat(TableProfiler.of(server, opened.dataset("m"), ProfileOptions.DEFAULTS))
                    .isEmpty();
            assertThat(TableProfiler.of(server, opened.dataset("t"), ProfileOptions.DEFAULTS))
                    .hasValueSatisfying(profiler ->
                            assertThat(profiler.profile(column -> false).rows()).isEqualTo(1));
        }
    }
}
