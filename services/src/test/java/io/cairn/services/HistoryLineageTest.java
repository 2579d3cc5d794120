package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.history.HistoryCoverage.Availability;
import io.cairn.catalog.model.Direction;
import io.cairn.connectors.history.HistoryLimits;
import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetKind;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.StageReport;
import io.cairn.samples.SampleWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryLineageTest extends LogCrawling {
    private String shop;

    @BeforeEach
    void createShop() {
        shop = file(
                "duckdb",
                "shop.duckdb",
                "create schema raw",
                "create table raw.orders (id int, total int, state text)",
                "create table orders (id int, total int, state text)",
                "create table refunds (id int, total int)",
                "create table report (id int, spent int)",
                "create view recent as select id from orders");
    }

    private StageReport crawlLog() {
        return stage(crawl(shop, withLog()), "lineage");
    }

    @Test
    void temporaryTablesAreSeenThroughWithRolesAndFilters() {
        ran("etl-1", "create temp table a as select id, total * 2 as twice, state from orders");
        ran("etl-2", "create temp table a as select id, total as twice, 'x' as state from refunds");
        ran(
                "etl-1",
                "create temp table b as select id, twice from a where state = 'paid'",
                "insert into report select id, twice from b");
        crawlLog();

        assertThat(sourcesOf("report.id")).containsExactly("orders.id COPY");
        assertThat(sourcesOf("report.spent")).containsExactly("orders.total TRANSFORM");
        long report = asset("report").id();
        assertThat(cairn.catalog().edges().indirectInto(List.of(report)).get(report))
                .extracting(link -> ending(byId(link.columnId()), 3) + " " + link.clause())
                .containsExactly("main.orders.state FILTER");
        assertThat(placeholders()).isEmpty();
    }

    @Test
    void aTemporaryTableThatIsEmptiedForgetsItsSources() {
        ran(
                "etl-1",
                "create temp table t (id int, total int)",
                "insert into t select id, total from orders",
                "truncate t",
                "insert into t select id, total from refunds",
                "update t set total = total + id",
                "insert into report select * from t");
        StageReport lineage = crawlLog();

        assertThat(sourcesOf("report.spent"))
                .containsExactlyInAnyOrder("refunds.total TRANSFORM", "refunds.id TRANSFORM");
        assertThat(lineage.count("statementsUnderstood"))
                .as("%s", lineage.notes())
                .isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void chainsAreSeenThroughInOneCrawlOrMany(boolean crawlAfterEach) {
        List<String> job = List.of(
                "use raw",
                "create temp table t as select id, sum(total) as spent from orders group by id",
                "begin",
                "create table main.stage as select * from t",
                "create table main.report__new as select id, spent from main.stage",
                "commit",
                "drop table main.stage",
                "alter table main.report rename to report__old",
                "alter table main.report__new rename to report",
                "drop table main.report__old");
        for (String statement : job) {
            ran("etl-1", statement);
            if (crawlAfterEach) {
                crawlLog();
            }
        }
        crawlLog();

        assertThat(tablesBehind("report")).containsExactly("raw.orders");
        assertThat(sourcesOf("report.spent")).containsExactly("orders.total AGGREGATE");
        assertThat(placeholders()).isEmpty();
        assertThat(coverage().seen()).isEqualTo(7);
    }

    @Test
    void whatDidNotHappenGivesNoEdges() {
        ran("etl-1", "begin", "insert into report select id, total from orders", "rollback");
        ran("cairn-1", "/* cairn */ insert into report select id, total from orders");
        ran("etl-2", "begin", "insert into report select id, total from orders");
        ran("etl-3", "insert into report select 1, count(*) from information_schema.tables");
        StageReport lineage = crawlLog();

        assertThat(upstreamOf("report")).isEmpty();
        assertThat(placeholders()).isEmpty();
        assertThat(lineage.counts()).containsEntry("statements", 1L).containsEntry("statementsFailedOrRolledBack", 1L);
    }

    @Test
    void anUnknownTableIsAPlaceholderAndNeverItsNamesake() {
        ran("etl-1", "insert into report select id, total from archive.orders");
        crawlLog();

        assertThat(upstreamOf("report"))
                .extracting(table -> ending(table, 2), table -> table.kind())
                .containsExactly(tuple("archive.orders", DatasetKind.PLACEHOLDER));
    }

    @Test
    void aViewHasOnlyItsLatestDefinition() {
        ran("etl-1", "create view recent as select id from refunds", "create view gone as select id from refunds");
        crawlLog();
        ran("etl-1", "create or replace view gone as select id from raw.orders");
        crawlLog();

        assertThat(tablesBehind("recent")).containsExactly("main.orders");
        long gone =
                cairn.catalog().assets().get(Fqn.parse("src.shop.main.gone")).id();
        assertThat(cairn.catalog()
                        .edges()
                        .datasetLinks(List.of(gone), Direction.UPSTREAM)
                        .get(gone))
                .extracting(link -> ending(byId(link.upstreamId()), 2))
                .containsExactly("raw.orders");
    }

    @Test
    void noValueIsStored() throws IOException {
        ran(
                "etl-1",
                "create temp table t as select id, total + 918273645 as total from orders where state = 'planted-1'",
                "insert into report select id, case when id in (918273645, 2) then length('planted-2') else total end from t -- planted-3",
                "select * from orders where state = $$planted-4$$ /* planted-5 */",
                "selekt 'planted-6' frm orders",
                "select * from orders where state = 'planted-7",
                "begin",
                "insert into refunds select id, total from orders where state = 'planted-8'");
        Files.writeString(log(), "{\"query\": planted-9}\n", StandardOpenOption.APPEND);
        Run run = crawl(shop, withLog().withDeep(true));

        assertThat(sourcesOf("report.spent")).contains("orders.total TRANSFORM");
        assertThat(storedBytes() + cairn.stageReports().of(run.id()))
                .contains("selekt ?")
                .doesNotContain("planted", "918273645");
    }

    @Test
    void whatWasNotUnderstoodIsListedMostFrequentFirst() throws IOException {
        ran("ann-1", "selekt 1", "frobnicate orders 1", "frobnicate orders 2", "select 1 from orders");
        Files.writeString(log(), "not json\n", StandardOpenOption.APPEND);
        StageReport lineage = crawlLog();

        assertThat(lineage.counts())
                .containsEntry("statements", 4L)
                .containsEntry("statementsUnderstood", 1L)
                .containsEntry("statementsNotUnderstood", 3L)
                .containsEntry("malformedLines", 1L);
        assertThat(lineage.notes())
                .flatExtracting(Note::examples)
                .containsExactly("frobnicate orders ?", "selekt ?", log() + ":5");
        assertThat(coverage().windowStart()).isEqualTo(NOON);
    }

    @Test
    void withoutAHistoryLineageIsSaidToBeUnknown() {
        StageReport lineage = stage(crawl(shop), "lineage");

        assertThat(lineage.notes())
                .extracting(Note::reason)
                .anyMatch(reason -> reason.contains("unknown") && reason.contains("--query-log"));
        assertThat(coverage().availability()).isEqualTo(Availability.UNAVAILABLE);
    }

    @Test
    void aWindowSaysWhatItLeftOut() {
        ran("etl-1", "insert into report select id, total from orders");
        StageReport lineage = stage(crawl(shop, withLog().withHistoryLimits(new HistoryLimits(7, null))), "lineage");

        assertThat(upstreamOf("report")).isEmpty();
        assertThat(lineage.notes()).extracting(Note::reason).anyMatch(reason -> reason.contains("query_log_duration"));
    }

    @Test
    void theSampleWarehouseLogIsUnderstoodInFull() {
        Path warehouse = directory.resolve(SampleWarehouse.FILE_NAME);
        SampleWarehouse.create(warehouse);
        SampleWarehouse.writeQueryLog(log(), NOON);

        StageReport lineage = stage(crawl("duckdb://" + warehouse, withLog()), "lineage");

        assertThat(lineage.count("statementsUnderstood"))
                .as("%s", lineage.notes())
                .isEqualTo(lineage.count("statements"));
        assertThat(sourcesOf("dim_customer.email")).containsExactly("stg_customers.email COPY");
        assertThat(sourcesOf("customer_lifetime_value.lifetime_value")).containsExactly("fact_sales.revenue AGGREGATE");
        assertThat(placeholders()).isEmpty();
    }
}
