package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.services.impact.Affected;
import io.cairn.services.impact.Impact;
import io.cairn.services.impact.ImpactCsv;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImpactTest extends Crawling {
    private String address;

    @BeforeEach
    void crawlShop() {
        address = file(
                "sqlite",
                "shop.db",
                "create table sale (amount int, paid int, note text)",
                "create view revenue as select sum(amount) as total from sale where paid = 1",
                "create view report as select total * 2 as \"=1+1\" from revenue");
        crawl(address);
    }

    @Test
    void aTableReachesEveryDatasetBelowIt() {
        cairn.catalog().curations().setOwners(asset("report"), List.of("finance"), null);

        assertThat(impactOf("sale").affected())
                .extracting(ImpactTest::describe, Affected::owners)
                .containsExactly(
                        tuple("READS sale > revenue", List.of()),
                        tuple("READS sale > revenue > report", List.of("finance")));
    }

    @Test
    void aColumnReachesOnlyWhatUsesIt() {
        cairn.catalog().curations().setOwners(asset("revenue"), List.of("finance"), null);

        assertThat(impactOf("sale.amount").affected())
                .extracting(ImpactTest::describe, Affected::owners)
                .containsExactly(
                        tuple("VALUES amount > total", List.of("finance")),
                        tuple("VALUES amount > total > =1+1", List.of()));
        assertThat(impactOf("sale.note").affected()).isEmpty();
    }

    @Test
    void aColumnUsedOnlyInAFilterCounts() {
        assertThat(impactOf("sale.paid").affected())
                .map(ImpactTest::describe)
                .containsExactly("ROWS paid > revenue", "READS paid > revenue > report");
    }

    @Test
    void aCycleEndsTheWalk() {
        Database database = cairn.catalog().database();
        Production backEdge = new Production(
                "back",
                null,
                Understanding.FULL,
                null,
                Instant.EPOCH,
                List.of(new Production.DatasetEdge(List.of("report"), List.of("sale"))),
                List.of(),
                List.of());
        new EdgeWriter(
                        database,
                        new SourceNames(
                                database, cairn.catalog().sources().all().get(0)),
                        LineageOrigin.MANUAL,
                        null)
                .replace(List.of(backEdge), "");

        assertThat(impactOf("revenue").affected())
                .map(ImpactTest::describe)
                .containsExactly("READS revenue > report", "READS revenue > report > sale");
        assertThat(cairn.lineage().datasets(asset("sale").id(), Direction.DOWNSTREAM, Integer.MAX_VALUE))
                .hasSize(3);
    }

    @Test
    void saysWhatCouldNotBeSeen() {
        file("sqlite", "shop.db", "create table hidden (x)", "create view starred as select * from hidden");
        crawl(address, Scope.of(NameFilter.all(), NameFilter.all(), NameFilter.of(List.of(), List.of("hidden"))));

        assertThat(impactOf("sale.note").blindSpots())
                .satisfiesExactly(
                        spot -> assertThat(spot.reason()).contains("No query history was read", "unknown"),
                        spot -> assertThat(spot.datasets())
                                .containsExactly(asset("starred").fqn()),
                        spot -> assertThat(spot.reason()).contains("filters"));
    }

    @Test
    void csvKeepsNamesAsText() {
        cairn.catalog().curations().setOwners(asset("report"), List.of("@team;=2"), null);

        assertThat(ImpactCsv.of(impactOf("revenue.total")).lines())
                .satisfiesExactly(
                        header -> assertThat(header).startsWith("\"fqn\",\"name\""),
                        row -> assertThat(row)
                                .startsWith(
                                        "\"src.report.\"\"=1+1\"\"\",\"'=1+1\",\"COLUMN\",\"VALUES\",\"1\",\"'@team;=2\","),
                        row -> assertThat(row).contains("\"UNKNOWN\""));
    }

    private Impact impactOf(String name) {
        return cairn.impact().of(asset(name));
    }

    private static String describe(Affected item) {
        return item.effect() + " " + item.path().stream().map(Asset::name).collect(Collectors.joining(" > "));
    }
}
