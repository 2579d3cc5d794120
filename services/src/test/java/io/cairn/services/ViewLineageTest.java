package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.core.schema.DatasetKind;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.StageReport;
import io.cairn.samples.SampleWarehouse;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewLineageTest extends Crawling {
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "duckdb", "sqlite"})
    void aUnionInsideACommonTableExpressionReachesBothTables(String engine) {
        String[] statements = {
            "create table p (x int)",
            "create table q (y int)",
            "create view v (z) as with u as (select x from P union all select y from q) select x from u"
        };
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            postgres.execute(String.join(";", statements));
            crawl(engine.equals("postgresql") ? postgres.address() : file(engine, "shop.db", statements));
        }

        assertThat(sourcesOf("v.z")).containsExactlyInAnyOrder("p.x COPY", "q.y COPY");
        assertThat(upstreamOf("v")).extracting(Dataset::name).containsExactlyInAnyOrder("p", "q");
    }

    @Test
    void aViewWithAColumnThatItsSqlNoLongerGivesIsUnderstoodOnlyInPart() {
        Run run = crawl(file(
                "duckdb",
                "shop.duckdb",
                "create table t (a int, b int)",
                "create view v as select * from t",
                "alter table t drop column b"));

        assertThat(sourcesOf("v.a")).containsExactly("t.a COPY");
        assertThat(stage(run, "lineage").count("viewsUnderstoodInPart")).isOne();
    }

    @Test
    void namesakesUnderAStarKeepTheirOwnSources() {
        crawl(file(
                "sqlite",
                "shop.db",
                "create table a (id)",
                "create table b (id)",
                "create view j as select * from a join b on a.id < b.id"));

        assertThat(sourcesOf("j.id")).containsExactly("a.id COPY");
        assertThat(sourcesOf("j.\"id:1\"")).containsExactly("b.id COPY");
    }

    @Test
    void aTableOutOfScopeIsAPlaceholderAndNeverItsNamesake() {
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            postgres.execute("""
                    create schema raw; create table raw.orders (total int);
                    create table public.orders (total int);
                    create view public.report as select sum(total) as total from raw.orders
                    """);
            crawl(postgres.address(), schemas("public"));
            Dataset placeholder = upstreamOf("report").get(0);
            assertThat(placeholder.kind()).isEqualTo(DatasetKind.PLACEHOLDER);
            assertThat(ending(placeholder, 2)).isEqualTo("raw.orders");

            crawl(postgres.address());

            assertThat(upstreamOf("report"))
                    .extracting(Dataset::id, Dataset::kind)
                    .containsExactly(tuple(placeholder.id(), DatasetKind.TABLE));
            assertThat(sourcesOf("report.total")).containsExactly("orders.total AGGREGATE");
        }
    }

    @Test
    void aViewOfAPartitionComesFromItsParent() {
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            postgres.execute("""
                    create table "Event" (day int) partition by list (day);
                    create table event_1 partition of "Event" for values in (1);
                    create view first_day as select day + 1 as next from event_1
                    """);
            crawl(postgres.address());
        }

        assertThat(sourcesOf("first_day.next")).containsExactly("Event.day TRANSFORM");
    }

    @Test
    void aReplacedViewLosesItsOldEdgesAndATableHasNone() {
        crawl(file(
                "duckdb",
                "shop.duckdb",
                "create table a (x int)",
                "create table b (x int)",
                "create view v as select x from a"));

        crawl(file("duckdb", "shop.duckdb", "create or replace view v as select x from b"));
        assertThat(sourcesOf("v.x")).containsExactly("b.x COPY");

        crawl(file("duckdb", "shop.duckdb", "drop view v", "create table v (x int)"));
        assertThat(upstreamOf("v")).isEmpty();
    }

    @Test
    void coverageIsStatedAlsoWhenNothingChanged() {
        String address = file(
                "duckdb",
                "shop.duckdb",
                "create schema raw",
                "create table raw.t (x int)",
                "create view known as select x from raw.t",
                "create view starred as select * from raw.t");
        crawl(address, schemas("main"));

        StageReport again = stage(crawl(address, schemas("main")), "lineage");

        assertThat(again.counts())
                .containsEntry("views", 2L)
                .containsEntry("viewsUnderstood", 1L)
                .containsEntry("viewsUnderstoodInPart", 1L);
        assertThat(again.notes())
                .filteredOn(note -> note.kind() == Note.Kind.NOT_UNDERSTOOD)
                .flatExtracting(Note::examples)
                .containsExactly("src.shop.main.starred");
    }

    @Test
    void theSampleWarehouseIsUnderstoodInFull() {
        Path warehouse = directory.resolve(SampleWarehouse.FILE_NAME);
        SampleWarehouse.create(warehouse);

        StageReport lineage = stage(crawl("duckdb://" + warehouse), "lineage");

        assertThat(lineage.count("viewsUnderstood"))
                .as("%s", lineage.notes())
                .isEqualTo(lineage.count("views"))
                .isGreaterThan(5);
        assertThat(cairn.catalog().datasets().count(new DatasetFilter(null, null, DatasetKind.PLACEHOLDER, true)))
                .isZero();
    }
}
