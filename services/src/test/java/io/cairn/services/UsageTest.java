package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.usage.Usage;
import io.cairn.catalog.usage.Usages;
import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.spi.Scope;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.runs.Note;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsageTest extends LogCrawling {
    private String shop;

    @BeforeEach
    void createShop() {
        shop = file(
                "duckdb",
                "shop.duckdb",
                "create schema raw",
                "create table raw.events (id int)",
                "create table customers (id int, email text, country text, phone text)",
                "create table orders (id int, customer_id int)",
                "create table archive (id int)",
                "create view local as select id, email, phone from customers where country = 'NL'",
                "create view mailing as select email from local");
    }

    private CrawlOptions deep() {
        return withLog().withDeep(true);
    }

    @Test
    void readsWritesUsersDaysQueriesAndJoinsAreCounted() {
        String join = "select 1 from orders o join customers c on c.id = o.customer_id where o.id = ";
        ran("ann-1", join + 1, join + 2);
        nextDay();
        ran("bob-1", "begin", "select id from orders", "rollback");
        ran("etl-1", "insert into orders values (1, 2)");
        crawl(shop, deep());

        Instant tomorrow = NOON.plus(Duration.ofDays(1));
        assertThat(usage("orders")).isEqualTo(new Usage(3, 2, 1, tomorrow.plusSeconds(3), tomorrow.plusSeconds(5)));
        assertThat(usage("orders.customer_id").queryCount()).isEqualTo(2);
        long orders = asset("orders").id();
        List<Long> ids = List.of(orders);
        Usages usages = cairn.catalog().usages();
        assertThat(usages.datasetReads().days(ids).get(orders))
                .extracting(Usage.Day::queryCount)
                .containsExactly(2L, 1L);
        assertThat(usages.datasetReads().topUsers(ids, 1).get(orders)).containsExactly(new Usage.User("ann", 2));
        assertThat(usages.datasetReads().topQueries(ids, 1).get(orders))
                .containsExactly(new Usage.Query(join.replace("1", "?") + "?", 2));
        assertThat(usages.joins(ids, 5).get(orders))
                .containsExactly(new Usage.Join(
                        asset("orders.customer_id").id(), asset("customers.id").id(), 2));
    }

    @Test
    void aPreparedStatementCountsEachTimeItIsExecuted() {
        ran(
                "ann-1",
                "prepare one as select id from orders where id = $1",
                "prepare unused as insert into archive select id from customers",
                "execute one(1)",
                "EXECUTE One (2)",
                "execute one(3)");
        crawl(shop, deep());

        assertThat(usage("orders").queryCount()).isEqualTo(3);
        assertThat(usage("archive").writeCount()).isZero();
    }

    @Test
    void readingAViewReadsWhatIsBehindIt() {
        ran("ann-1", "select email from mailing");
        crawl(shop, deep());

        assertThat(Stream.of("customers", "customers.email", "customers.country", "customers.phone"))
                .extracting(name -> usage(name).queryCount())
                .containsExactly(1L, 1L, 1L, 0L);
        assertThat(cairn.catalog().usages().unread(null, 0, 10).items())
                .extracting(Dataset::name)
                .containsExactlyInAnyOrder("orders", "archive", "events");
    }

    @Test
    void withoutAHistoryUsageIsUnknownAndNothingIsUnread() {
        crawl(shop, CrawlOptions.shallow(Scope.all()).withDeep(true));

        assertThat(usage("orders")).isNull();
        assertThat(cairn.catalog().usages().unread(null, 0, 10).items()).isEmpty();
    }

    @Test
    void shallowRepeatedAndOverlappingCrawlsCountEachStatementOnce() {
        ran("ann-1", "select * from orders", "select * from raw.events");
        crawl(shop, CrawlOptions.shallow(schemas("main")).withQueryLog(log().toString()));
        crawl(
                shop,
                CrawlOptions.shallow(schemas("main"))
                        .withQueryLog(log().toString())
                        .withDeep(true));
        ran("ann-1", "select * from orders");
        crawl(shop, deep());
        crawl(shop, deep());

        assertThat(usage("orders").queryCount()).isEqualTo(2);
        assertThat(usage("events").queryCount()).isEqualTo(1);
    }

    @Test
    void aLimitLeavesTheRestForTheNextCrawl() {
        ran("ann-1", "select * from orders", "select * from orders", "select * from orders");
        CrawlOptions limited = deep().withHistoryLimits(new HistoryLimits(null, 2));

        assertThat(stage(crawl(shop, limited), "lineage").notes())
                .extracting(Note::reason)
                .contains(HistoryRequest.LIMIT_REACHED);
        assertThat(usage("orders").queryCount()).isEqualTo(2);
        crawl(shop, limited);
        assertThat(usage("orders").queryCount()).isEqualTo(3);
    }
}
