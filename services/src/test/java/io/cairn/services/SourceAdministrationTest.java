package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.curation.Curations;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Fqn;
import io.cairn.pipelines.resources.ResourceKind;
import io.cairn.pipelines.runs.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SourceAdministrationTest extends Applying {
    private static final String TABLES =
            "create table orders (id int, total int); create view big as select total from orders";

    @Test
    void aRenamedSourceKeepsItsOldNamesAndIsFoundUnderTheNew() {
        String address = file("duckdb", "shop.duckdb", TABLES);
        crawl(address);
        long id = asset("orders.total").id();

        cairn.catalog().sourceEditor().rename(cairn.administration().source("src"), "the shop");

        assertThat(cairn.catalog().assets().get(Fqn.parse("src.shop.main.orders.total")))
                .extracting(Asset::id, asset -> asset.fqn().toString())
                .containsExactly(id, "\"the shop\".shop.main.orders.total");
        assertThat(cairn.search()
                        .search(SearchRequest.of("source:\"the shop\" kind:table", 9))
                        .total())
                .isOne();
        assertThat(stage(run("src"), "metadata").count("unchanged")).isEqualTo(2);
    }

    @Test
    void mergingKeepsTheCurationOfBothAndAllLineage() throws IOException {
        Files.createDirectory(directory.resolve("copy"));
        cairn.queue()
                .runNow(register(file("duckdb", "shop.duckdb", TABLES), "a", Scope.all()), false, Progress.IGNORED);
        cairn.queue()
                .runNow(
                        register(
                                file(
                                        "duckdb",
                                        "copy/shop.duckdb",
                                        TABLES,
                                        "create schema extra",
                                        "create view extra.ids as select id from main.orders"),
                                "b",
                                Scope.all()),
                        false,
                        Progress.IGNORED);
        Function<String, Asset> named = name -> cairn.catalog().assets().get(Fqn.parse(name));
        Curations curations = cairn.catalog().curations();
        curations.setDescription(named.apply("a.shop.main.orders"), "Ours", null);
        curations.setDescription(named.apply("b.shop.main.orders"), "Theirs", null);
        curations.addTags(named.apply("b.shop.main.orders.total"), List.of("pii.salary"), null);

        cairn.catalog()
                .sourceEditor()
                .merge(
                        cairn.administration().source("b"),
                        cairn.administration().source("a"));

        assertThat(datasets())
                .extracting(dataset -> dataset.fqn().toString())
                .containsExactly("a.shop.extra.ids", "a.shop.main.big", "a.shop.main.orders");
        assertThat(curations.of(named.apply("b.shop.main.orders").id()).description())
                .isEqualTo("Ours\n\nTheirs");
        assertThat(curations.of(named.apply("a.shop.main.big.total").id()).tagNames())
                .containsExactly("pii.salary");
        assertThat(upstreamOf("extra.ids"))
                .extracting(dataset -> dataset.fqn().toString())
                .containsExactly("a.shop.main.orders");
        assertThat(stage(run("b"), "metadata").count("unchanged")).isEqualTo(3);
        assertThat(cairn.catalog().containers().roots()).hasSize(1);
    }

    @Test
    void aDeletedSourceComesBackWithItsCuration() {
        String address = file("duckdb", "shop.duckdb", TABLES);
        crawl(address);
        cairn.catalog().curations().setDescription(asset("orders"), "Mine", null);
        assertThatThrownBy(() -> cairn.administration().deleteSource("src"))
                .hasMessageContaining("in use by pipeline:src");

        cairn.applier().delete(ResourceKind.PIPELINE, "src");
        cairn.administration().deleteSource("src");
        assertThat(datasets()).isEmpty();
        assertThat(cairn.catalog().containers().roots()).isEmpty();

        crawl(address);
        assertThat(cairn.catalog().containers().roots()).hasSize(1);
        assertThat(cairn.catalog().curations().of(datasets().get(1).id()).description())
                .isEqualTo("Mine");
    }
}
