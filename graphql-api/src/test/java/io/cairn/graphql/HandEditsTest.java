package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.runs.Progress;
import io.cairn.services.ReachableSource;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The glossary, and lineage that people add and remove. */
class HandEditsTest {
    private static final String SOURCES = "{ column(fqn: '~best.email') { tags { name } sources { origins } } }";

    private Shop shop;

    @BeforeEach
    void crawl(@TempDir Path folder) {
        shop = new Shop(folder, Shop.TABLES);
    }

    @AfterEach
    void close() {
        shop.close();
    }

    private void edit(String fields) {
        assertThat(shop.ask("mutation { " + fields + " { id } }").response()).doesNotContainKey("errors");
    }

    private List<Object> found(String text) {
        return shop.ask("{ search(text: '" + text + "') { nodes { asset { name } } } }")
                .all("search.nodes.asset.name");
    }

    @Test
    void aTermIsFoundAndFindsItsAssetsThroughARenameUntilItIsDeleted() {
        edit("createTerm(name: 'Turnover', definition: 'Money taken before refunds')");
        edit("linkTerm(fqn: '~orders.total', term: 'turnover')");
        shop.change("alter table orders add column note varchar");

        assertThat(shop.ask("{ terms(text: 'refund') { nodes { assets { nodes { name } } } } }")
                        .all("terms.nodes.assets.nodes.name"))
                .containsExactly("total");
        assertThat(found("turnover")).containsExactly("total");

        edit("updateTerm(name: 'Turnover', newName: 'Takings', expectedVersion: 1)");
        assertThat(found("takings")).containsExactly("total");
        assertThat(shop.ask("mutation { updateTerm(name: 'Takings', definition: 'x', expectedVersion: 1) { id } }")
                        .error())
                .startsWith("CONFLICT");
        assertThat(shop.ask("mutation { createTerm(name: 'TAKINGS', definition: '') { id } }")
                        .error())
                .contains("already has the term 'Takings'");

        assertThat(shop.ask("mutation { deleteTerm(name: 'takings') }").one("deleteTerm"))
                .isEqualTo("Takings");
        assertThat(found("takings")).isEmpty();
        assertThat(shop.ask("{ auditTrail(first: 5) { nodes { action } } }").all("auditTrail.nodes.action"))
                .containsExactly("delete", "update", "run", "link term", "create");
    }

    @Test
    void aRemovedLinkStaysAwayWithItsTagsUntilItIsAddedAgain() {
        edit("addTags(fqn: '~customers.email', tags: ['pii.email'])");
        edit("removeLineage(upstream: '~revenue', downstream: '~best')");
        shop.change("create or replace view best as select email, spent from revenue where spent > 5");

        assertThat(shop.ask(SOURCES).all("column.sources")).isEmpty();
        assertThat(shop.ask(SOURCES).all("column.tags")).isEmpty();
        assertThat(shop.ask("{ impact(fqn: '~revenue.spent') { affected { totalCount } } }")
                        .one("impact.affected.totalCount"))
                .isEqualTo(0);

        edit("addLineage(upstream: '~revenue', downstream: '~best')");
        assertThat(shop.ask(SOURCES).all("column.sources.origins")).containsExactly("VIEW");
        assertThat(shop.ask(SOURCES).all("column.tags.name")).containsExactly("pii.email");
    }

    @Test
    void aLinkBetweenColumnsLinksTheirDatasetsAndCarriesTags() {
        String orders =
                "{ dataset(fqn: '~orders') { upstream { nodes { evidence { origin statement } } } columns { tags { name } } } }";
        edit("addTags(fqn: '~customers.id', tags: ['pii.national_id'])");
        edit("addLineage(upstream: '~customers.id', downstream: '~orders.customer_id', note: 'Copied by the till')");
        shop.change("create table other (id integer)");

        assertThat(shop.ask(orders).one("dataset.upstream.nodes.evidence"))
                .isEqualTo(Map.of("origin", "MANUAL", "statement", "Copied by the till"));
        assertThat(shop.ask(orders).all("dataset.columns.tags.name")).containsExactly("pii.national_id");

        edit("removeLineage(upstream: '~customers.id', downstream: '~orders.customer_id')");
        assertThat(shop.ask(orders).all("dataset.upstream.nodes")).isEmpty();
        assertThat(shop.ask(orders).all("dataset.columns.tags")).isEmpty();
        assertThat(shop.ask("{ auditTrail(subject: '~orders.customer_id') { nodes { action } } }")
                        .all("auditTrail.nodes.action"))
                .containsExactly("remove lineage", "add lineage");
    }

    @Test
    void refusesLinksThatMakeNoSense() {
        assertThat(shop.ask("mutation { addLineage(upstream: '~orders', downstream: '~best.email') { id } }")
                        .error())
                .contains("two datasets or two columns");
        assertThat(shop.ask("mutation { addLineage(upstream: '~orders', downstream: '~orders') { id } }")
                        .error())
                .contains("itself");
        assertThat(shop.ask("mutation { removeLineage(upstream: '~best', downstream: '~revenue') { id } }")
                        .error())
                .startsWith("NOT_FOUND: No link leads");
    }

    @Test
    void termsAndRemovalsSurviveAMergeOfSources(@TempDir Path folder) throws SQLException {
        String file = folder.resolve("store.duckdb").toString();
        try (var connection = DriverManager.getConnection("jdbc:duckdb:" + file);
                var statement = connection.createStatement()) {
            statement.execute(Shop.TABLES);
        }
        shop.cairn()
                .queue()
                .runNow(
                        shop.cairn()
                                .registration()
                                .register(
                                        ReachableSource.connect(Address.parse("duckdb://" + file)),
                                        "twin",
                                        Scope.all()),
                        false,
                        Progress.IGNORED);
        edit("createTerm(name: 'Turnover', definition: '')");
        edit("linkTerm(fqn: 'twin.store.main.orders', term: 'Turnover')");
        edit("removeLineage(upstream: 'twin.store.main.revenue', downstream: 'twin.store.main.best')");

        edit("mergeSources(from: 'twin', into: 'shop')");

        assertThat(shop.ask("{ term(name: 'Turnover') { assets { nodes { fqn } } } }")
                        .all("term.assets.nodes.fqn"))
                .containsExactly("shop.store.main.orders");
        assertThat(shop.ask(SOURCES).all("column.sources")).isEmpty();
    }
}
