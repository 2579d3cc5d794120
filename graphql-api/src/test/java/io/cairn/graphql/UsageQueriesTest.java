package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.runs.Progress;
import io.cairn.services.ReachableSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsageQueriesTest {
    private static final String LOG = """
            time,user,query
            2021-03-04 10:00:00,ann,select 1 from orders o join customers c on c.id = o.customer_id where c.id = 7
            2021-03-05 10:00:00,bob,select total from orders
            2021-03-05 11:00:00,bob,select total from orders
            """;

    @Test
    void usageIsNullUntilADeepCrawlHasReadAHistory(@TempDir Path folder) throws IOException {
        try (Shop shop = new Shop(folder, Shop.TABLES)) {
            assertThat(shop.ask("{ dataset(fqn: '~orders') { usage { queryCount } } }")
                            .one("dataset.usage"))
                    .isNull();

            CrawlOptions options = CrawlOptions.shallow(Scope.all())
                    .withDeep(true)
                    .withQueryLog(
                            Files.writeString(folder.resolve("log.csv"), LOG).toString());
            ReachableSource source =
                    ReachableSource.connect(Address.parse("duckdb://" + folder.resolve("store.duckdb")));
            shop.cairn()
                    .queue()
                    .runNow(shop.cairn().registration().register(source, "shop", options), false, Progress.IGNORED);
            Answer answer = shop.ask("""
                    { unreadDatasets(source: 'shop') { nodes { name } }
                      dataset(fqn: '~orders') {
                        usage {
                          queryCount userCount lastRead days { date queryCount } topUsers(first: 1) { name }
                          topQueries(first: 1) { sql } joins { column { name } otherColumn { fqn } } }
                        recentUsage { queryCount }
                        columns { usage { queryCount } }
                        source { historyCoverage { availability seen } } } }
                    """);

            assertThat(answer.one("dataset.usage.queryCount")).isEqualTo(3L);
            assertThat(shop.ask("{ popularDatasets { name } }").all("popularDatasets.name"))
                    .containsExactly("orders", "customers");
            assertThat(answer.one("dataset.usage.userCount")).isEqualTo(2L);
            assertThat(answer.one("dataset.usage.lastRead")).isEqualTo("2021-03-05T11:00:00Z");
            assertThat(answer.all("dataset.usage.days.date")).containsExactly("2021-03-04", "2021-03-05");
            assertThat(answer.one("dataset.usage.topUsers.name")).isEqualTo("bob");
            assertThat(answer.one("dataset.usage.topQueries.sql")).isEqualTo("select total from orders");
            assertThat(answer.one("dataset.usage.joins.otherColumn.fqn")).isEqualTo("shop.store.main.customers.id");
            assertThat(answer.one("dataset.recentUsage.queryCount")).isEqualTo(0L);
            assertThat(answer.all("dataset.columns.usage.queryCount")).containsExactly(0L, 1L, 2L);
            assertThat(answer.one("dataset.source.historyCoverage.seen")).isEqualTo(3L);
            assertThat(answer.all("unreadDatasets.nodes.name")).containsExactlyInAnyOrder("revenue", "best");
        }
    }
}
