package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.CairnException;
import io.cairn.core.schema.DatasetKind;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.testing.TcpProxy;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresCrawlTest extends Crawling {
    private TestDatabase postgres;

    @BeforeEach
    void createDatabase() {
        postgres = TestPostgres.shared().createDatabase();
    }

    @AfterEach
    void dropDatabase() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @Test
    void findsMaterializedViewsAndForeignTables() {
        postgres.execute("""
                create materialized view summary as select 1 as total;
                create foreign data wrapper nothing; create server nowhere foreign data wrapper nothing;
                create foreign table remote (id int) server nowhere
                """);
        crawl(postgres.address());

        assertThat(datasets())
                .extracting(Dataset::name, Dataset::kind)
                .containsExactly(
                        tuple("remote", DatasetKind.EXTERNAL_TABLE), tuple("summary", DatasetKind.MATERIALIZED_VIEW));
        assertThat(List.of(asset("remote.id"), asset("summary.total"))).allMatch(Column.class::isInstance);
    }

    @Test
    void aConnectionCutInASecondCrawlFailsItAndRetiresNothing() {
        postgres.execute("create table a (id int); create table b (id int)");
        try (TcpProxy proxy = TcpProxy.to(postgres.server())) {
            Pipeline pipeline = register(postgres.addressThrough(proxy), "src", Scope.all());
            cairn.queue().runNow(pipeline, false, Progress.IGNORED);
            postgres.execute("drop table b");

            Run run = cairn.queue().runNow(pipeline, true, (stage, activity) -> {
                if (activity.get().contains(postgres.name())) {
                    proxy.cut();
                }
            });

            assertThat(run.status()).isEqualTo(RunStatus.FAILED);
            assertThat(run.error()).contains("was lost");
        }
        assertThat(datasets()).extracting(Dataset::name).containsExactly("a", "b");
        assertThat(asset("b.id").retired()).isFalse();
    }

    @Test
    void whatAFilterLeavesOutStaysAndIsReported() {
        postgres.execute("create schema a; create schema b; create table a.t (); create table b.t ()");
        crawl(postgres.address());

        Run run = crawl(postgres.address(), schemas("a$"));

        assertThat(datasets()).hasSize(2);
        assertThat(stage(run, "metadata").notes()).singleElement().satisfies(note -> {
            assertThat(note.reason()).isEqualTo(Scope.FILTERED);
            assertThat(note.examples()).contains("src." + postgres.name() + ".b");
        });
    }

    @Test
    void aPersonsDescriptionOutlastsCrawlsRenamesAndRebuilds() {
        postgres.execute("create table orders (total int); comment on table orders is 'old'");
        crawl(postgres.address());
        Asset table = asset("orders");
        Asset column = asset("orders.total");
        cairn.catalog().curations().setDescription(table, "mine", null);

        for (String change : List.of(
                "alter table orders rename total to amount",
                "create schema sales; alter table orders set schema sales",
                "alter schema sales rename to revenue",
                "create table revenue.fresh (amount int); alter table revenue.orders rename to backup; alter table revenue.fresh rename to orders")) {
            postgres.execute(change);
            assertThat(stage(crawl(postgres.address()), "metadata").count("retired"))
                    .as(change)
                    .isZero();
        }

        assertThat(cairn.catalog().curations().of(asset("revenue.orders").id()).description())
                .isEqualTo("mine");
        assertThat(cairn.catalog().assets().get(table.fqn())).isEqualTo(asset("revenue.orders"));
        assertThat(cairn.catalog().assets().get(column.fqn())).isEqualTo(asset("orders.amount"));
    }

    @Test
    void retiringMostOfASourceIsHeldUntilForced() {
        postgres.execute("create schema s;"
                + IntStream.range(0, 11)
                        .mapToObj(n -> "create table s.t" + n + " ();")
                        .collect(Collectors.joining()));
        crawl(postgres.address());
        postgres.execute("drop schema s cascade");

        assertThat(crawl(postgres.address(), Scope.all()).status()).isEqualTo(RunStatus.HELD);
        assertThat(datasets()).hasSize(11);
        assertThat(cairn.queue()
                        .runNow(cairn.pipelines().get("src"), true, Progress.IGNORED)
                        .status())
                .isEqualTo(RunStatus.SUCCEEDED);
        assertThat(datasets()).isEmpty();
    }

    @Test
    void aWrongPasswordDoesNotReplaceTheStoredOne() {
        crawl(postgres.address());

        assertThatThrownBy(() -> crawl(postgres.address(TestPostgres.USER, "wrong")))
                .isInstanceOf(CairnException.class);

        assertThat(cairn.runs().page(null, null, 10).totalCount()).isOne();
        assertThat(cairn.queue()
                        .runNow(cairn.pipelines().get("src"), false, Progress.IGNORED)
                        .status())
                .isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void aRunKeepsItsPasswordWhenAnotherLoginIsRegisteredMeanwhile() {
        Pipeline first = register(postgres.address(), "src", Scope.all());
        Pipeline second =
                register(postgres.address(postgres.server().createLogin("other"), "other"), "src", Scope.all());

        assertThat(List.of(first, second))
                .extracting(pipeline ->
                        cairn.queue().runNow(pipeline, false, Progress.IGNORED).status())
                .containsOnly(RunStatus.SUCCEEDED);
    }

    @Test
    void aRenamedSchemaIsReported() {
        postgres.execute("create schema sales; create table sales.t ()");
        crawl(postgres.address());
        postgres.execute("alter schema sales rename to revenue");

        assertThat(stage(crawl(postgres.address()), "metadata").notes())
                .singleElement()
                .satisfies(note -> {
                    assertThat(note.reason()).startsWith("renamed");
                    assertThat(note.examples()).containsExactly("src." + postgres.name() + ".revenue");
                });
    }

    @Test
    void everySpellingOfAServerLeadsToOneSource() {
        postgres.execute("create table t ()");
        try (TestDatabase second = TestPostgres.shared().createDatabase()) {
            Pipeline first = register(postgres.address(), null, Scope.all());

            assertThat(first.name()).isEqualTo("postgresql-localhost");
            assertThat(register(
                                    postgres.address()
                                            .replace("127.0.0.1", "LOCALHOST")
                                            .replace("postgresql:", "postgres:"),
                                    null,
                                    Scope.all())
                            .id())
                    .isEqualTo(first.id());
            assertThat(register(second.address(), null, Scope.all()))
                    .extracting(Pipeline::name, Pipeline::sourceId)
                    .containsExactly("postgresql-localhost-" + second.name(), first.sourceId());
            assertThatThrownBy(() -> register(postgres.address(), "other", Scope.all()))
                    .hasMessageContaining("already in the catalog as the source 'postgresql-localhost'");
        }
    }

    @Test
    void aDatabaseOfAnotherSourceIsNotCataloguedTwice() {
        postgres.execute("create table t ()");
        crawl(postgres.address());
        Scope onlyOurs =
                Scope.of(NameFilter.of(List.of(postgres.name() + "$"), List.of()), NameFilter.all(), NameFilter.all());

        Run run = cairn.queue()
                .runNow(register(postgres.server().address(), "server", onlyOurs), false, Progress.IGNORED);

        assertThat(datasets()).hasSize(1);
        assertThat(stage(run, "metadata").notes())
                .extracting(Note::reason)
                .anyMatch(reason -> reason.matches("catalogued under another source.*cairn source merge.*"));
    }

    @Test
    void oneServerAtTwoAddressesIsPointedOutAndNotMerged() {
        crawl(postgres.address());
        try (TcpProxy proxy = TcpProxy.to(postgres.server())) {
            Run run = cairn.queue()
                    .runNow(register(postgres.addressThrough(proxy), "twin", Scope.all()), false, Progress.IGNORED);

            assertThat(stage(run, "metadata").notes())
                    .singleElement()
                    .satisfies(note -> assertThat(note.examples()).containsExactly("src"));
        }
        assertThat(cairn.catalog().sources().all()).hasSize(2);
    }
}
