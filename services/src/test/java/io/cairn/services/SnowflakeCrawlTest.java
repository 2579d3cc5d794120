package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.snowflake.SnowflakeConnector;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.pipelines.runs.Run;
import io.cairn.testing.warehouse.AccountRecords;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SnowflakeCrawlTest extends WarehouseCrawlContract {
    @Override
    Vendor vendor() {
        return Vendor.SNOWFLAKE;
    }

    @Override
    WarehouseClient connect(Address address) {
        return new SnowflakeConnector().connect(address);
    }

    @Override
    List<String> reportedLineage() {
        return List.of("SNOWFLAKE", "ACCOUNT_USAGE", "ACCESS_HISTORY");
    }

    @Test
    void withoutAccountUsageItPagesTheTableFunctionAndKeepsTheTags() {
        StandIn standIn = warehouse.standIn();
        standIn.records().tag(warehouse.path("people", "lot"), "SEMANTIC_CATEGORY", "PHONE_NUMBER");
        assertThat(stage(crawl(warehouse.address()), "lineage").notes().toString())
                .contains("Enterprise edition");

        standIn.revoke(List.of("SNOWFLAKE"));
        Instant start = standIn.now().minus(Duration.ofHours(1));
        standIn.records()
                .log(IntStream.range(0, 10_500)
                        .mapToObj(n -> AccountRecords.Logged.of(
                                "select lot from people", start.plusMillis(n * 300L), warehouse.path()))
                        .toList());
        Run run = crawl(warehouse.address());

        assertThat(counts(run, "lineage")).containsEntry("statementsUnderstood", 10_500L);
        assertThat(stage(run, "lineage").notes().toString())
                .contains("known only in part", "GOVERNANCE_VIEWER TO ROLE CATALOG");
        assertThat(stage(run, "metadata").notes().toString()).contains("Tags are unknown");
        assertThat(labels("people.lot")).contains("pii.phone SOURCE");
    }

    @Test
    void followsTheSqlOfDynamicTablesAndSecureViews() {
        warehouse.standIn();
        warehouse.execute(
                "create dynamic table fresh target_lag = '1 hour' warehouse = small as select lot from people; create secure view safe as select lot from fresh");
        crawl(warehouse.address());
        assertThat(sourcesOf("fresh.lot")).containsExactly("PEOPLE.LOT COPY");
        assertThat(sourcesOf("safe.lot")).containsExactly("FRESH.LOT COPY");
    }
}
