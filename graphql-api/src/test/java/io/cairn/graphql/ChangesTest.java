package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Progress;
import io.cairn.services.ReachableSource;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesTest {
    private Shop shop;

    @BeforeEach
    void crawl(@TempDir Path folder) {
        shop = new Shop(folder, Shop.TABLES);
    }

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void eachMutationOfARequestShowsWhatItDid() {
        Answer answer = shop.ask("""
                mutation {
                  a: setDescription(fqn: '~customers', description: 'Ours', expectedVersion: 0) { ...state }
                  b: addTags(fqn: '~customers', tags: ['gold', 'core'], expectedVersion: 1) { ...state }
                  c: removeTags(fqn: '~customers', tags: ['gold']) { ...state }
                  d: setOwners(fqn: '~customers', owners: ['ada']) { ...state }
                  e: setDescription(fqn: '~customers', description: null) { ...state }
                  f: addTags(fqn: '~customers.email', tags: ['pii.email']) { ... on Column { dataset { columns { tags { origin } } } } }
                }
                fragment state on Asset { description comment version owners tags { name } ... on Dataset { columns { tags { name } } } }""");
        assertThat(answer.one("a.description")).isEqualTo("Ours");
        assertThat(answer.one("a.comment")).isEqualTo("People who buy");
        assertThat(answer.all("b.tags.name")).containsExactly("core", "gold");
        assertThat(answer.all("c.tags.name")).containsExactly("core");
        assertThat(answer.all("d.owners")).containsExactly("ada");
        assertThat(answer.one("e.description")).isEqualTo("People who buy");
        assertThat(answer.one("e.version")).isEqualTo(5L);
        assertThat(answer.one("f.dataset.columns.tags.origin")).isEqualTo("PERSON");
    }

    @Test
    void aStaleOrMisdirectedEditChangesNothing() {
        String edit = "mutation { setDescription(fqn: '%s', description: '%s', expectedVersion: 0) { version } }";
        assertThat(shop.ask(edit.formatted("~orders", "First")).one("setDescription.version"))
                .isEqualTo(1L);
        assertThat(shop.ask(edit.formatted("~orders", "Second")).error()).startsWith("CONFLICT: ");
        assertThat(shop.ask(edit.formatted("~nothing", "Third")).error()).startsWith("NOT_FOUND: ");
        assertThat(shop.ask("{ dataset(fqn: '~orders') { description } }").one("dataset.description"))
                .isEqualTo("First");
    }

    @Test
    void aLaterCrawlShowsInHistoryAndRetirement() {
        shop.change("drop view best; alter table orders add column note varchar");
        Answer answer = shop.ask("""
                { dataset(fqn: '~orders') { schemaVersion schemaHistory { nodes { version changes { kind column before after } } } }
                  gone: dataset(fqn: '~best') { retired }
                  datasets { totalCount } all: datasets(includeRetired: true) { totalCount } }""");
        assertThat(answer.all("dataset.schemaHistory.nodes.version")).containsExactly(2, 1);
        assertThat(answer.one("dataset.schemaHistory.nodes.changes.kind")).isEqualTo("ADDED");
        assertThat(answer.one("dataset.schemaHistory.nodes.changes.column")).isEqualTo("note");
        assertThat(answer.one("gone.retired")).isEqualTo(true);
        assertThat(answer.one("datasets.totalCount")).isEqualTo(3);
        assertThat(answer.one("all.totalCount")).isEqualTo(4);
    }

    @Test
    void runPipelineOnlyQueues() {
        Answer answer = shop.ask("mutation { runPipeline(name: 'shop', force: true) { status forced trigger } }");
        assertThat(answer.one("runPipeline")).isEqualTo(Map.of("status", "QUEUED", "forced", true, "trigger", "API"));
        assertThat(shop.ask("mutation { runPipeline(name: 'x') { id } }").error())
                .startsWith("NOT_FOUND: ");
    }

    @Test
    void showsAPostgresSourceWithItsPartitionsButNeverItsPassword() {
        try (TestDatabase database = TestPostgres.shared().createDatabase()) {
            database.execute("""
                    create table visits (day integer) partition by range (day);
                    create table visits_early partition of visits for values from (0) to (10)""");
            Pipeline pipeline = shop.cairn()
                    .registration()
                    .register(ReachableSource.connect(Address.parse(database.address())), "web", Scope.all());
            shop.cairn().queue().runNow(pipeline, false, Progress.IGNORED);
        }
        Answer answer = shop.ask("""
                { pipeline(name: 'web') { address latestRun { error stages { notes { examples } } } }
                  datasets(source: 'web') { nodes { owners partitions { nodes { name } } properties { value } } } }""");
        assertThat(answer.one("pipeline.address")).asString().startsWith("postgresql://");
        assertThat(answer.toString()).doesNotContain(TestPostgres.PASSWORD);
        assertThat(answer.one("datasets.nodes.owners")).isEqualTo(TestPostgres.USER);
        assertThat(answer.one("datasets.nodes.partitions.nodes.name")).isEqualTo("visits_early");
        assertThat(answer.all("datasets.nodes.properties.value")).contains("RANGE (day)");
    }

    @Test
    void anUnexpectedFailureShowsNoDetails() {
        shop.cairn()
                .catalog()
                .database()
                .write(transaction -> transaction.sql().execute("update dataset set kind = 'DAMAGED'"));
        assertThat(shop.ask("{ dataset(fqn: '~orders') { name } }").error())
                .isEqualTo("INTERNAL: Cairn failed unexpectedly. Its log has the details.");
    }

    @Test
    void theLastChangedDatasetComesFirst() {
        shop.change("alter table orders add column note varchar");
        assertThat(shop.ask("{ recentlyChangedDatasets(first: 1) { name } }").one("recentlyChangedDatasets.name"))
                .isEqualTo("orders");
    }
}
