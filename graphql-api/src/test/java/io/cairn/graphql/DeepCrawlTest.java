package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeepCrawlTest {
    private Shop shop;

    @BeforeEach
    void crawl(@TempDir Path folder) {
        shop = new Shop(folder, """
                create table people as
                    select n as id, 'ann' || n || '@example.com' as c7, 'lot ' || n % 2 as lot from generate_series(1, 40) s(n);
                create view contact as select c7 as a from people;
                create view start as select left(a, 3) as b from contact;
                """);
        shop.crawlDeep();
    }

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void showsEveryFigureAndItsHistory() {
        shop.change("delete from people where id > 21");
        shop.crawlDeep();
        Answer answer = shop.ask("""
                { dataset(fqn: '~people') {
                    profile { rowCount rowCountExact estimated sampledRows profiledAt }
                    profileHistory(first: 5) { nodes { rowCount } }
                    columns { profile { withheld nullCount distinctCount min } } }
                  id: column(fqn: '~people.id') {
                    profile { mean deviation unmeasuredCount problem quantiles { percent value } histogram { from to count } }
                    profileHistory { nodes { max dataset { rowCount } } } }
                  lot: column(fqn: '~people.lot') { profile { lengths { min max mean } frequentValues { value count } } } }""");

        assertThat(answer.one("dataset.profile.estimated")).isEqualTo(false);
        assertThat(answer.all("dataset.profileHistory.nodes.rowCount")).containsExactly(21L, 40L);
        assertThat(answer.all("dataset.columns.profile.withheld")).containsExactly(null, "SENSITIVE", null);
        assertThat(answer.all("dataset.columns.profile.min")).containsExactly("1", null, "lot 0");
        assertThat(answer.one("id.profile.mean")).isEqualTo("11");
        assertThat(answer.all("id.profile.quantiles")).contains(Map.of("percent", 50, "value", "11"));
        assertThat(answer.all("id.profile.histogram.from")).startsWith("1");
        assertThat(answer.all("id.profileHistory.nodes.max")).containsExactly("21", "40");
        assertThat(answer.one("lot.profile.lengths")).isEqualTo(Map.of("min", 5L, "max", 5L, "mean", 5.0));
        assertThat(answer.all("lot.profile.frequentValues.count")).containsExactly(11L, 10L);
    }

    @Test
    void listsSensitiveColumnsWithTheirEvidenceAndPaths() {
        Answer answer = shop.ask("""
                { first: sensitiveColumns(first: 2, source: 'shop') { totalCount pageInfo { endCursor } nodes { name } }
                  open: sensitiveColumns(undecided: true) { nodes { tags { origin confidence evidence decision path { name } } } }
                  none: sensitiveColumns(source: 'other') { totalCount }
                  column(fqn: '~start.b') { tags { origin path { name } } } }""");
        Answer rest = shop.ask("{ sensitiveColumns(after: '%s') { nodes { name } } }"
                .formatted(answer.one("first.pageInfo.endCursor")));

        assertThat(Stream.concat(
                        answer.all("first.nodes.name").stream(), rest.all("sensitiveColumns.nodes.name").stream()))
                .containsExactlyInAnyOrder("c7", "a", "b");
        assertThat(answer.one("open.nodes.tags.origin")).isEqualTo("CLASSIFIER");
        assertThat(answer.one("open.nodes.tags.evidence")).asString().contains("40 of 40");
        assertThat(answer.one("none.totalCount")).isEqualTo(0);
        assertThat(answer.all("column.tags.path.name")).containsExactly("c7", "a");
    }

    @Test
    void rejectsAndConfirms() {
        Answer rejected = shop.ask(
                "mutation { rejectTag(fqn: '~people.c7', tag: 'pii.email') { tags { name } ... on Column { rejectedTags } } }");
        assertThat(rejected.all("rejectTag.tags")).isEmpty();
        assertThat(rejected.all("rejectTag.rejectedTags")).containsExactly("pii.email");
        assertThat(shop.ask("{ sensitiveColumns { totalCount } }").one("sensitiveColumns.totalCount"))
                .isEqualTo(0);

        String confirm =
                "mutation { confirmTag(fqn: '~people.c7', tag: 'pii.email', expectedVersion: 1) { tags { origin decision } } }";

        assertThat(shop.ask(confirm).one("confirmTag.tags"))
                .isEqualTo(Map.of("origin", "PERSON", "decision", "CONFIRMED"));
        assertThat(shop.ask(confirm).error()).startsWith("CONFLICT: ");
    }
}
