package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.databricks.DatabricksConnector;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.pipelines.runs.Progress;
import io.cairn.testing.warehouse.AccountRecords;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabricksCrawlTest extends WarehouseCrawlContract {
    @Override
    Vendor vendor() {
        return Vendor.DATABRICKS;
    }

    @Override
    WarehouseClient connect(Address address) {
        return new DatabricksConnector().connect(address);
    }

    @Override
    List<String> reportedLineage() {
        return List.of("system", "access");
    }

    @Test
    void withoutSystemTablesLineageIsUnknown() {
        warehouse.standIn().revoke(List.of("system", "access"));
        warehouse.standIn().revoke(List.of("system", "query"));
        assertThat(stage(crawl(warehouse.address()), "lineage").notes().toString())
                .contains("is unknown", "SELECT ON SCHEMA system.query TO `crawler@example.com`");
    }

    @Test
    void followsUseSinceTheHistoryNamesNoCatalog() {
        StandIn standIn = warehouse.standIn();
        Instant time = standIn.now().minus(Duration.ofHours(5));
        standIn.records()
                .log(List.of(
                        AccountRecords.Logged.of(
                                "insert into copies select c7, c7 from people", time, warehouse.path()),
                        AccountRecords.Logged.of(
                                "use catalog " + warehouse.path().get(0), time.plusSeconds(1), warehouse.path()),
                        AccountRecords.Logged.of(
                                "insert into copies select lot, lot from people",
                                time.plusSeconds(2),
                                warehouse.path())));
        crawl(warehouse.address());
        assertThat(sourcesOf("copies.mail")).containsExactly("people.lot COPY");
    }

    @Test
    void workspacesOnOneMetastoreAreOneSourceUnlessTheyHaveHiveTables() {
        warehouse.standIn();
        crawl(warehouse.address());
        try (StandIn second = new StandIn(Vendor.DATABRICKS);
                StandIn third = new StandIn(Vendor.DATABRICKS)) {
            second.execute("create catalog bound; use catalog bound; create table here_only (id int)");
            third.execute("create table of_old (id int)");
            for (StandIn workspace : List.of(second, third)) {
                cairn.queue().runNow(register(workspace.address(), null, Scope.all()), true, Progress.IGNORED);
            }
        }
        assertThat(datasets())
                .extracting(dataset -> dataset.fqn().parts().get(0) + " " + dataset.name())
                .containsExactlyInAnyOrder("src people", "src copies", "src here_only", "databricks-localhost of_old");
    }
}
