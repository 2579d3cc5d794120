package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrowsingTest extends ReadingSuite {
    @Test
    void leadsFromSourcesDownToDatasets() {
        Answer answer = shop.ask("""
                { sources { nodes { name engine parent { id } children { nodes { kind children { nodes {
                    fqn source { name } parent { name } datasets { nodes { name container { kind } } } } } } } } } }""");
        String schema = "sources.nodes.children.nodes.children.nodes.";
        assertThat(answer.one("sources.nodes.engine")).isEqualTo("duckdb");
        assertThat(answer.one("sources.nodes.parent")).isNull();
        assertThat(answer.one("sources.nodes.children.nodes.kind")).isEqualTo("DATABASE");
        assertThat(answer.one(schema + "fqn")).isEqualTo("shop.store.main");
        assertThat(answer.one(schema + "parent.name")).isEqualTo("store");
        assertThat(answer.all(schema + "datasets.nodes.name"))
                .containsExactly("best", "customers", "orders", "revenue");
    }

    @Test
    void showsColumnsWithTheirFieldsNested() {
        Answer answer = shop.ask("""
                { dataset(fqn: '~customers') { path description comment version firstSeen profile { rowCount } usage { userCount }
                    columns { name nullable defaultValue logicalType profile { min } fields { name fields { fqn parent { name } } } } } }""");
        assertThat(answer.all("dataset.path")).containsExactly("shop", "store", "main", "customers");
        assertThat(answer.one("dataset.description")).isEqualTo("People who buy");
        assertThat(answer.one("dataset.version")).isEqualTo(0L);
        assertThat(answer.one("dataset.profile")).isNull();
        assertThat(Instant.parse((String) answer.one("dataset.firstSeen"))).isAfter(Instant.EPOCH);
        assertThat(answer.all("dataset.columns.name")).containsExactly("id", "email", "country", "address");
        assertThat(answer.all("dataset.columns.nullable")).containsExactly(false, false, true, true);
        assertThat(answer.all("dataset.columns.defaultValue")).contains("'NL'");
        assertThat(answer.all("dataset.columns.logicalType")).startsWith("int32", "string");
        assertThat(answer.all("dataset.columns.fields.name")).containsExactly("city", "geo");
        assertThat(answer.one("dataset.columns.fields.fields.fqn"))
                .isEqualTo("shop.store.main.customers.address.geo.lat");
        assertThat(answer.one("dataset.columns.fields.fields.parent.name")).isEqualTo("geo");
    }

    @Test
    void aForeignKeyLeadsToItsDataset() {
        Answer answer =
                shop.ask("{ dataset(fqn: '~orders') { keys { kind referencedFqn referencedDataset { name } } } }");
        assertThat(answer.all("dataset.keys.kind")).containsExactlyInAnyOrder("PRIMARY", "FOREIGN");
        assertThat(answer.all("dataset.keys.referencedFqn"))
                .containsExactlyInAnyOrder(null, "shop.store.main.customers");
        assertThat(answer.all("dataset.keys.referencedDataset"))
                .containsExactlyInAnyOrder(null, Map.of("name", "customers"));
    }

    @ParameterizedTest
    @CsvSource({"shop, Container", "~orders, Dataset", "~orders.total, Column"})
    void findsAnyAssetByNameOrId(String fqn, String type) {
        Object id = shop.ask("{ asset(fqn: '" + fqn + "') { id } }").one("asset.id");
        assertThat(shop.ask("{ asset(id: '" + id + "') { __typename } }").one("asset.__typename"))
                .isEqualTo(type);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dataset(fqn: '~ORDERS')",
                "dataset(fqn: 'shop')",
                "column(fqn: '~orders')",
                "asset(fqn: 'no.such')",
                "asset(id: 987654)",
                "source(name: 'a.b')",
                "container(fqn: 'shop.x')",
                "run(id: 987654)",
                "pipeline(name: '')",
                "datasetLineage(fqn: 'x', direction: UPSTREAM)"
            })
    void anUnknownNameIsNull(String lookup) {
        assertThat(shop.ask("{ found: " + lookup + " { __typename } }").one("found"))
                .isNull();
    }

    @Test
    void filtersDatasets() {
        Answer answer = shop.ask(
                "{ views: datasets(source: 'shop', kind: VIEW) { totalCount } none: datasets(source: 'x') { totalCount } }");
        assertThat(answer.one("views.totalCount")).isEqualTo(2);
        assertThat(answer.one("none.totalCount")).isEqualTo(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            { list: datasets(%s) %s }                                            | list
            { container(fqn: 'shop.store.main') { list: datasets(%s) %s } }      | container.list
            { dataset(fqn: '~revenue') { list: upstream(%s) %s } }               | dataset.list
            { list: datasetLineage(fqn: '~best', direction: UPSTREAM, %s) %s }   | list
            { list: search(text: 'email', %s) %s }                               | list
            """)
    void pagesOfOneAddUpToTheWholeList(String template, String path) {
        String selection = "{ totalCount edges { cursor } pageInfo { hasNextPage hasPreviousPage endCursor } }";
        Answer whole = shop.ask(template.formatted("first: null", selection));
        List<Object> cursors = whole.all(path + ".edges.cursor");
        assertThat(cursors).doesNotHaveDuplicates().hasSizeGreaterThan(1).hasSize((int)
                whole.one(path + ".totalCount"));
        for (int index = 0; index < cursors.size(); index++) {
            String after = index == 0 ? "null" : "'" + cursors.get(index - 1) + "'";
            Answer page = shop.ask(template.formatted("first: 1, after: " + after, selection));
            assertThat(page.one(path + ".pageInfo.endCursor")).isEqualTo(cursors.get(index));
            assertThat(page.one(path + ".pageInfo.hasNextPage")).isEqualTo(index < cursors.size() - 1);
            assertThat(page.one(path + ".pageInfo.hasPreviousPage")).isEqualTo(index > 0);
            assertThat(page.one(path + ".totalCount")).isEqualTo(cursors.size());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            dataset(fqn: 'a..b')                                     | INVALID_NAME: 'a..b' is not a valid name
            asset(id: 'seven%s')                                     | INVALID_ARGUMENT: 'seven%s' is not an id
            run(id: '')                                              | INVALID_ARGUMENT: '' is not an id
            asset                                                    | INVALID_ARGUMENT: `asset` needs exactly one
            datasets(first: 1001)                                    | LIMIT_EXCEEDED: `first` must be from 0 to 1000
            search(text: 'a', first: -1)                             | INVALID_ARGUMENT: `first` must be from 0 to 1000
            datasets(after: '!')                                     | INVALID_ARGUMENT: `after` is not a cursor of `datasets`
            runs(after: 'c2VhcmNoOjE')                               | INVALID_ARGUMENT: `after` is not a cursor of `runs`
            search(text: 'a', after: 'c2VhcmNoOi0x')                 | INVALID_ARGUMENT: `after` is not a cursor of `search`
            columnLineage(fqn: 'a', direction: UPSTREAM, depth: -1)  | INVALID_ARGUMENT: `depth` is -1
            """)
    void aMalformedArgumentIsExplained(String field, String error) {
        assertThat(shop.ask("{ " + field + " { __typename } }").error()).startsWith(error);
    }

    @Test
    void searchMarksMatchesAndCountsFacets() {
        Answer answer = shop.ask("""
                { search(text: 'customers', first: 1) { behind facets { sources { value } kinds { value count } }
                    nodes { asset { fqn ... on Dataset { kind } } name { text ranges { start end } } description { text } } }
                  suggest(text: 'reve', first: 1) { asset { name } } }""");
        assertThat(answer.one("search.nodes.asset.kind")).isEqualTo("TABLE");
        assertThat(answer.one("search.nodes.name.ranges.start")).isEqualTo(0);
        assertThat(answer.one("search.nodes.description.text")).isEqualTo("People who buy");
        assertThat(answer.one("search.facets.sources.value")).isEqualTo("shop");
        assertThat(answer.all("search.facets.kinds.value")).contains("TABLE");
        assertThat(answer.one("search.behind")).isEqualTo(false);
        assertThat(answer.one("suggest.asset.name")).isEqualTo("revenue");
    }

    @Test
    void showsPipelinesAndTheReportsOfTheirRuns() {
        Answer answer = shop.ask("""
                { pipelines { nodes { address source { name } tableFilter { includes } latestRun { status } } }
                  runs(pipeline: 'shop') { nodes { trigger pipeline { name }
                    stages { name durationMillis counts { name count } notes { kind reason } } } } }""");
        assertThat(answer.one("pipelines.nodes.address")).asString().startsWith("duckdb:///");
        assertThat(answer.one("pipelines.nodes.latestRun.status")).isEqualTo("SUCCEEDED");
        assertThat(answer.one("runs.nodes.pipeline.name")).isEqualTo("shop");
        assertThat(answer.all("runs.nodes.stages.name")).startsWith("metadata");
        assertThat(answer.all("runs.nodes.stages.counts.count")).contains(4L);
    }

    @Test
    void listsColumnsInPagesWithTheirFields() {
        assertThat(shop.ask("{ dataset(fqn: '~customers') { columnList(first: 6) { nodes { name } } } }")
                        .all("dataset.columnList.nodes.name"))
                .containsExactly("id", "email", "country", "address", "city", "geo");
        assertThat(shop.ask("{ dataset(fqn: '~customers') { columnList(text: 'LA') { nodes { name } } } }")
                        .all("dataset.columnList.nodes.name"))
                .containsExactly("lat");
    }
}
