package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.read.StoreFeed;
import io.cairn.catalog.usage.Executions;
import io.cairn.catalog.usage.Footprint;
import io.cairn.catalog.usage.Usage;
import io.cairn.catalog.usage.UsageSummaries;
import io.cairn.catalog.usage.UsageWriter;
import io.cairn.catalog.usage.Usages;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsageStoreTest extends StoreSuite {
    private static final Instant MONDAY = Instant.parse("2019-05-06T07:00:00Z");
    private static final Instant TUESDAY = MONDAY.plus(Duration.ofDays(1));

    private long orders;
    private long lines;
    private List<Long> both;

    @BeforeEach
    void createTables() {
        crawl(table("s.sale_a", "id"), table("s.sale_b", "id"));
        lines = dataset("s.sale_a").id();
        orders = dataset("s.sale_b").id();
        both = List.of(lines, orders);
    }

    private void saw(String witness, boolean dated, String user, Instant time, long times) {
        long id = asset("s.sale_b.id").id();
        Footprint.Join join = Footprint.Join.of(id, asset("s.sale_a.id").id());
        Executions query = new Executions(
                "shape", "select ?", new Footprint(Set.of(orders), Set.of(lines), Set.of(id), Set.of(join)));
        query.add(witness, dated, user, time, times);
        catalog.database().write(transaction -> new UsageWriter(transaction, source.id()).add(List.of(query)));
        summaries().refresh(both);
    }

    private UsageSummaries summaries() {
        return new UsageSummaries(catalog.database(), source.id());
    }

    private Usage usage() {
        return catalog.usages().ofDatasets(both).get(orders);
    }

    @Test
    void witnessesOfTheSameExecutionsCountOnce() {
        saw("totals", false, "ann", TUESDAY, 5);
        saw("stderr", true, "", MONDAY, 3);
        saw("csvlog", true, "bob", MONDAY, 2);
        saw("csvlog", true, "bob", MONDAY, 1);

        assertThat(usage()).isEqualTo(new Usage(5, 2, 0, TUESDAY, null));
        assertThat(catalog.usages().datasetReads().topUsers(both, 5).get(orders))
                .containsExactly(new Usage.User("bob", 3), new Usage.User("ann", 2));
    }

    @Test
    void aTableThatOnlyTheTotalsTookForTheOneReadGainsNoUser() {
        Executions guess =
                new Executions("shape", "select ?", new Footprint(Set.of(lines), Set.of(), Set.of(), Set.of()));
        guess.add("totals", false, "ann", MONDAY, 1);
        catalog.database().write(transaction -> new UsageWriter(transaction, source.id()).add(List.of(guess)));
        saw("csvlog", true, "ann", MONDAY, 1);

        assertThat(catalog.usages().ofDatasets(both).get(lines)).isEqualTo(new Usage(0, 0, 1, null, MONDAY));
    }

    @Test
    void readsAreListedByDayQueryColumnAndJoin() {
        saw("csvlog", true, "ann", MONDAY, 3);
        saw("csvlog", true, "bob", TUESDAY, 4);
        Usages usages = catalog.usages();
        LocalDate tuesday = LocalDate.parse("2019-05-07");
        long id = asset("s.sale_b.id").id();

        assertThat(usages.since(tuesday).datasetReads().days(both).get(orders))
                .containsExactly(new Usage.Day(tuesday, 4, 1));
        assertThat(usages.datasetReads().topQueries(both, 5).get(orders))
                .containsExactly(new Usage.Query("select ?", 7));
        assertThat(usages.ofColumns(List.of(id)).get(id)).isEqualTo(new Usage(7, 2, 0, TUESDAY, null));
        assertThat(usages.joins(both, 5).get(orders))
                .containsExactly(new Usage.Join(id, asset("s.sale_a.id").id(), 7));
        assertThat(usages.ofDatasets(both).get(lines)).isEqualTo(new Usage(0, 0, 7, null, TUESDAY));
        assertThat(usages.unread(source.id(), 0, 5).items()).containsExactly(dataset("s.sale_a"));
    }

    @Test
    void popularityLiftsSearchRankAndReindexesOnlyWhenItDoubles() {
        assertThat(search("sale")).containsExactly(lines, orders);
        saw("csvlog", true, "ann", MONDAY, 100);
        assertThat(search("sale")).containsExactly(orders, lines);

        long position = new StoreFeed(catalog.database()).position();
        saw("csvlog", true, "ann", MONDAY, 1);
        assertThat(new StoreFeed(catalog.database()).position()).isEqualTo(position);
    }

    @Test
    void countsAgeFromWhenTheyWereRead() {
        saw("csvlog", true, "ann", MONDAY, 3);
        summaries().prune(Instant.now());
        assertThat(usage().queryCount()).isEqualTo(3);

        summaries().prune(Instant.now().plus(UsageSummaries.RETENTION).plusSeconds(60));
        summaries().refresh(both);
        assertThat(usage()).isEqualTo(new Usage(0, 0, 0, MONDAY, null));
    }
}
