package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Page;
import io.cairn.catalog.model.SchemaVersion;
import io.cairn.catalog.model.SchemaVersion.Change;
import io.cairn.catalog.model.SchemaVersion.ChangeKind;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.catalog.read.StoreFeed;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.core.schema.LogicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InventoryTest extends StoreSuite {
    @Test
    void keepsAllThatTheSourceSays() {
        LogicalType text = LogicalType.of(LogicalType.Kind.STRING, 9);
        KeyDefinition key = KeyDefinition.foreign("fk", List.of("a.b"), List.of("s", "x\"y"), List.of("id"));
        crawl(table("s.\"Odd. name\"")
                .comment("with \0 inside")
                .owner("ann")
                .estimatedRows(5_000_000_000L)
                .column(ColumnDefinition.of("a.b", "struct", text)
                        .withNullable(false)
                        .withDefaultValue("'x'")
                        .withComment("c")
                        .withFields(List.of(ColumnDefinition.of("city", "varchar(9)", text))))
                .key(key)
                .property("partitioned by", "day")
                .partition(List.of("s", "p1")));

        Dataset dataset = dataset("s.\"Odd. name\"");
        List<Long> id = List.of(dataset.id());
        assertThat(dataset)
                .extracting(Dataset::comment, Dataset::owner, Dataset::estimatedRows)
                .containsExactly("with \uFFFD inside", "ann", 5_000_000_000L);
        assertThat((Column) asset("s.\"Odd. name\".\"a.b\""))
                .extracting(Column::nullable, Column::defaultValue, Column::comment, Column::type)
                .containsExactly(false, "'x'", "c", text);
        assertThat(((Column) asset("s.\"Odd. name\".\"a.b\".city")).path()).containsExactly("a.b", "city");
        assertThat(catalog.datasets().keysOf(id).get(dataset.id())).containsExactly(key);
        assertThat(catalog.datasets().propertiesOf(id).get(dataset.id()))
                .containsExactly(Map.entry("partitioned by", "day"));
        assertThat(catalog.datasets().partitionsOf(id).get(dataset.id())).containsExactly(List.of("s", "p1"));
    }

    @Test
    void anUnchangedCrawlCostsTheSameForAnyNumberOfTables() {
        long few = statementsOfUnchangedCrawl(2);
        long many = statementsOfUnchangedCrawl(200);

        assertThat(many).isEqualTo(few).isLessThan(20);
    }

    private long statementsOfUnchangedCrawl(int count) {
        crawl(tables(count));
        long position = new StoreFeed(catalog.database()).position();
        long before = catalog.database().statementCount();
        assertThat(crawl(tables(count)).count(Outcome.UNCHANGED)).isEqualTo(count);
        long statements = catalog.database().statementCount() - before;
        assertThat(new StoreFeed(catalog.database()).position()).isEqualTo(position);
        return statements;
    }

    @Test
    void growthIsNoChangeAndACommentMakesNoVersion() {
        crawl(table("s.t", "a").estimatedRows(1L));

        assertThat(crawl(table("s.t", "a").estimatedRows(2L)).count(Outcome.UNCHANGED))
                .isOne();
        assertThat(dataset("s.t").estimatedRows()).isEqualTo(2);
        assertThat(crawl(table("s.t", "a").comment("new")).count(Outcome.CHANGED))
                .isOne();
        assertThat(dataset("s.t").schemaVersion()).isOne();
    }

    @Test
    void historyShowsEachChangeOfTheSchema() {
        crawl(table("s.t", "id:int:1", "mail:text:2", "fax:text:3").nativeId("7"));
        crawl(table("s.t", "id:bigint:1", "email:text:2", "phone:text:4").nativeId("7"));

        long id = dataset("s.t").id();
        List<SchemaVersion> history = catalog.schemaHistory().of(List.of(id)).get(id);
        assertThat(history).extracting(SchemaVersion::version).containsExactly(2, 1);
        assertThat(history.get(1).columns())
                .extracting(SchemaVersion.Entry::name)
                .containsExactly("id", "mail", "fax");
        assertThat(history.get(0).changes())
                .containsExactly(
                        new Change(ChangeKind.TYPE_CHANGED, "id", "int", "bigint"),
                        new Change(ChangeKind.RENAMED, "email", "mail", "email"),
                        new Change(ChangeKind.ADDED, "phone", null, "text"),
                        new Change(ChangeKind.REMOVED, "fax", "text", null));
    }

    @Test
    void refusesANameTooLongToStoreAndGoesOn() {
        InventoryWriter writer = list(begin(), table("s.t", "a"));

        assertThatThrownBy(() -> writer.dataset(table("s." + "é".repeat(1001)).build()))
                .hasMessageContaining("2000 bytes");
        assertThat(writer.finish(false).count(Outcome.ADDED)).isOne();
    }

    @Test
    void pagesThroughEveryDatasetOnce() {
        list(
                        begin(),
                        List.of(schema("s"), schema("r")),
                        table("s.b"),
                        table("r.z"),
                        table("s.a"),
                        table("r.y"),
                        table("s.c"))
                .finish(false);

        List<String> names = new ArrayList<>();
        Page<Dataset> page = null;
        while (page == null || page.hasMore()) {
            page = catalog.datasets()
                    .page(
                            DatasetFilter.all(),
                            page == null ? null : page.items().get(1).fqn(),
                            2);
            page.items().forEach(dataset -> names.add(dataset.name()));
        }
        assertThat(names).containsExactly("y", "z", "a", "b", "c");
        assertThat(page.totalCount()).isEqualTo(5);
    }

    @Test
    void overlappingCrawlsAddATableOnceAndTheLaterOneWins() {
        InventoryWriter earlier = list(begin(), table("s.t", "a").comment("old"));
        crawl(table("s.t", "a").comment("new"));
        earlier.finish(false);

        assertThat(existing()).containsExactly("s.t");
        assertThat(dataset("s.t").comment()).isEqualTo("new");
    }
}
