package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.history.HistoryCoverage.Availability;
import io.cairn.connectors.spi.Scope;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.runs.Run;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a server that writes all three layouts of its log, and has pg_stat_statements. */
class PostgresHistoryTest extends LogCrawling {
    private static final String TABLES = """
            create extension pg_stat_statements;
            create schema sales;
            create table orders (id int, total int, paid boolean);
            create table sales.orders (id int, total int, paid boolean);
            create table report (id int, spent int);
            create table untouched (id int check (id < 0), spent int);
            insert into orders values (1, 10, true)
            """;

    private static TestPostgres server;
    private TestDatabase database;

    @BeforeAll
    static void startServer() {
        server = TestPostgres.start(Map.of(
                "logging_collector", "on",
                "log_destination", "stderr,csvlog,jsonlog",
                "log_statement", "all",
                "log_line_prefix", "%m [%p] %q%u@%d "));
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void createDatabase() {
        database = server.createDatabase();
        database.execute(TABLES);
    }

    /** In one connection. A statement that starts with {@code !} must fail. */
    private void run(String... statements) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                if (sql.startsWith("!")) {
                    assertThatThrownBy(() -> statement.execute(sql.substring(1)))
                            .isInstanceOf(SQLException.class);
                } else {
                    statement.execute(sql);
                }
            }
        }
    }

    /** The collector writes a moment after the statement has run. */
    private CrawlOptions withLogs(String glob) throws IOException {
        String mark = "mark_" + System.nanoTime();
        server.execute("select 1 as " + mark);
        while (true) {
            Path folder = Files.createTempDirectory(directory, "logs");
            server.copyLogsTo(folder);
            int marked = 0;
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    marked += Files.readString(file).contains(mark) ? 1 : 0;
                }
            }
            if (marked == 3) {
                return deep().withQueryLog(folder + "/" + glob);
            }
        }
    }

    private static CrawlOptions deep() {
        return CrawlOptions.shallow(Scope.all()).withDeep(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.log", "*.csv", "*.json", "*"})
    void everyLayoutGivesWhatReallyHappenedOnce(String glob) throws SQLException, IOException {
        String fill = "insert into untouched select -id, total from public.orders";
        run(
                "set search_path = sales, public",
                "create temp table t as\n  select id, sum(total) as \"a,b\"\n\n  from orders where id <> 918273645 group by id",
                "insert into report select * from t",
                "!selekt 'planted'",
                "!insert into untouched select id, total from public.orders",
                "begin",
                fill,
                "rollback",
                "begin",
                fill,
                "!select 1 / 0",
                "commit",
                "begin",
                "savepoint s",
                fill,
                "rollback to s",
                "commit",
                "create function f() returns void language sql as $$ " + fill + " $$");
        run("begin", "set local search_path = sales", "commit", "select id from orders where paid = true and id > -5");
        run("select id from orders where paid = false and id > 7");

        Run run = crawl(database.address(), withLogs(glob));

        assertThat(tablesBehind("report")).containsExactly("sales.orders");
        assertThat(sourcesOf("report.spent")).containsExactly("orders.total AGGREGATE");
        assertThat(upstreamOf("untouched")).isEmpty();
        assertThat(placeholders()).isEmpty();
        assertThat(usage("sales.orders").queryCount()).isEqualTo(1);
        assertThat(usage("public.orders.paid").queryCount()).isEqualTo(2);
        assertThat(stage(run, "lineage").counts())
                .containsEntry("malformedLines", 0L)
                .containsEntry("statementsNotUnderstood", 0L);
        assertThat(storedBytes()).doesNotContain("planted", "918273645");
    }

    @Test
    void totalsGiveLineageThroughTemporaryAndRenamedTables() throws SQLException {
        run(
                "create temp table a as select id, total from orders",
                "create temp table b as select id, sum(total) as spent from a group by id",
                "create table report_new as select * from b",
                "alter table report rename to report_old",
                "alter table report_new rename to report",
                "drop table report_old, a, b");

        crawl(database.address());

        assertThat(sourcesOf("report.spent")).containsExactly("orders.total AGGREGATE");
        assertThat(tablesBehind("report")).containsExactly("public.orders");
        assertThat(placeholders()).isEmpty();
    }

    @Test
    void totalsCountTheirGrowthAcrossResetsAndOnlyOnceWithALaterLog() throws SQLException, IOException {
        String read = "select spent from report";
        run(read, read);
        crawl(database.address(), deep());
        run(read);
        crawl(database.address(), deep());
        assertThat(usage("report").queryCount()).isEqualTo(3);

        run("select pg_stat_statements_reset()", read, read, read, read);
        crawl(database.address(), deep());
        assertThat(usage("report").queryCount()).isEqualTo(7);

        crawl(database.address(), withLogs("*.csv"));
        assertThat(usage("report").queryCount()).isEqualTo(7);
        assertThat(usage("untouched").queryCount()).isZero();
    }

    @Test
    void aDatabasesOwnSearchPathIsFollowed() throws SQLException {
        run("alter database " + database.name() + " set search_path = sales, public");
        run("insert into report select id, total from orders");

        crawl(database.address());

        assertThat(tablesBehind("report")).containsExactly("sales.orders");
    }

    @Test
    void missingRightsOrAMissingExtensionLowerTheCoverageAndNameTheCure() {
        String login = server.createLogin("secret");
        database.execute("grant select on all tables in schema public to " + login);
        String address = database.address(login, "secret");
        Scope visible = schemas("public");

        crawl(address, CrawlOptions.shallow(visible).withDeep(true));
        assertThat(coverage().availability()).isEqualTo(Availability.PARTIAL);
        assertThat(coverage().reason()).contains("GRANT pg_read_all_stats TO " + login);
        assertThat(usage("report")).isNull();

        database.execute("drop extension pg_stat_statements");
        crawl(address, CrawlOptions.shallow(visible));
        assertThat(coverage().availability()).isEqualTo(Availability.UNAVAILABLE);
        assertThat(coverage().reason()).contains("CREATE EXTENSION pg_stat_statements");
    }
}
