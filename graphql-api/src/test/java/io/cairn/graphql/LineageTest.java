package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineageTest extends ReadingSuite {
    @Test
    void linksCarryTheirEvidence() {
        Answer answer = shop.ask("""
                { dataset(fqn: '~revenue') { viewEvidence { understanding run { status } }
                    upstream { nodes { dataset { name } downstream { name } origins evidence { statement } } }
                    downstream { nodes { dataset { name } upstream { name } } } } }""");
        assertThat(answer.one("dataset.viewEvidence.understanding")).isEqualTo("FULL");
        assertThat(answer.one("dataset.viewEvidence.run.status")).isEqualTo("SUCCEEDED");
        assertThat(answer.all("dataset.upstream.nodes.dataset.name")).containsExactlyInAnyOrder("customers", "orders");
        assertThat(answer.all("dataset.upstream.nodes.downstream.name")).containsOnly("revenue");
        assertThat(answer.all("dataset.upstream.nodes.origins")).containsOnly("VIEW");
        assertThat(answer.all("dataset.upstream.nodes.evidence.statement").get(0))
                .asString()
                .containsIgnoringCase("group by");
        assertThat(answer.one("dataset.downstream.nodes.dataset.name")).isEqualTo("best");
        assertThat(answer.one("dataset.downstream.nodes.upstream.name")).isEqualTo("revenue");
    }

    @Test
    void indirectColumnsLeaveOutThoseThatAlsoGiveValues() {
        Answer answer = shop.ask("""
                { dataset(fqn: '~customers') { downstream { nodes { indirectColumns { name } rowUses { column { name } } } } }
                  column(fqn: '~customers.email') { rowUses { nodes { clause dataset { name } } } } }""");
        assertThat(answer.all("dataset.downstream.nodes.indirectColumns.name"))
                .containsExactlyInAnyOrder("id", "country");
        assertThat(answer.all("dataset.downstream.nodes.rowUses.column.name"))
                .containsExactlyInAnyOrder("id", "country", "email");
        assertThat(answer.one("column.rowUses.nodes.clause")).isEqualTo("GROUP");
        assertThat(answer.one("column.rowUses.nodes.dataset.name")).isEqualTo("revenue");
    }

    @Test
    void columnsHaveSourcesAndTargets() {
        Answer answer = shop.ask("""
                { column(fqn: '~revenue.spent') { sources { role expression column { fqn } evidence { origin } }
                    targets { nodes { role carriesValues column { dataset { name } } } } } }""");
        assertThat(answer.one("column.sources.column.fqn")).isEqualTo("shop.store.main.orders.total");
        assertThat(answer.one("column.sources.role")).isEqualTo("AGGREGATE");
        assertThat(answer.one("column.sources.expression")).asString().containsIgnoringCase("sum");
        assertThat(answer.one("column.targets.nodes.role")).isEqualTo("COPY");
        assertThat(answer.one("column.targets.nodes.column.dataset.name")).isEqualTo("best");
    }

    @Test
    void impactHasPathsAndBlindSpots() {
        Answer answer = shop.ask("""
                { impact(fqn: '~customers.country') { csv blindSpots { source reason }
                    affected { totalCount nodes { asset { name } effect distance owners path { name } } } } }""");
        assertThat(answer.all("impact.affected.nodes.effect")).containsExactly("ROWS", "READS");
        assertThat(answer.all("impact.affected.nodes.path.name"))
                .containsExactly("country", "revenue", "country", "revenue", "best");
        assertThat(answer.one("impact.blindSpots.reason")).asString().contains("query history");
        assertThat(answer.one("impact.csv")).asString().contains("shop.store.main.best");
    }

    @Test
    void walksToAnyDepthOrToAGivenOne() {
        Answer answer = shop.ask("""
                { any: datasetLineage(fqn: '~best', direction: UPSTREAM) { nodes { distance links { downstream { name } } } }
                  near: datasetLineage(fqn: '~best', direction: UPSTREAM, depth: 1) { nodes { dataset { name } } }
                  columnLineage(fqn: '~orders.total', direction: DOWNSTREAM) { nodes { column { dataset { name } } links { role } } } }""");
        assertThat(answer.all("any.nodes.distance")).containsExactly(1, 2, 2);
        assertThat(answer.all("any.nodes.links.downstream.name")).containsExactly("best", "revenue", "revenue");
        assertThat(answer.one("near.nodes.dataset.name")).isEqualTo("revenue");
        assertThat(answer.all("columnLineage.nodes.column.dataset.name")).containsExactly("revenue", "best");
        assertThat(answer.all("columnLineage.nodes.links.role")).containsExactly("AGGREGATE", "COPY");
    }
}
