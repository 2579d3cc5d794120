package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdentityTest extends StoreSuite {
    @Test
    void aRenameKeepsTheIdAndTheOldName() {
        crawl(table("s.old", "a:text:1").nativeId("7"));
        long table = dataset("s.old").id();
        long column = asset("s.old.a").id();

        assertThat(crawl(table("s.new", "b:text:1").nativeId("7")).paths(Outcome.RENAMED))
                .containsExactly(List.of("s", "new"));
        assertThat(existing()).containsExactly("s.new");
        assertThat(List.of(dataset("s.new").id(), dataset("s.old").id())).containsOnly(table);
        assertThat(List.of(asset("s.new.b").id(), asset("s.old.a").id())).containsOnly(column);
    }

    @Test
    void aRebuildByRenamingLeavesTheIdWithTheName() {
        crawl(table("s.orders", "a:text:1").nativeId("7"));
        long orders = dataset("s.orders").id();

        crawl(
                table("s.backup", "a:text:1").nativeId("7"),
                table("s.orders", "b:text:1").nativeId("8"));

        assertThat(dataset("s.orders").id()).isEqualTo(orders);
        assertThat(dataset("s.backup").id()).isNotEqualTo(orders);
        assertThat(asset("s.orders.a").retired())
                .as("a new table's column ids say nothing of the old one's")
                .isTrue();
    }

    @Test
    void aNameOutOfScopeIsNotTakenForGone() {
        crawl(table("s.orders").nativeId("7"));
        InventoryWriter writer = begin("ann", name -> !name.equals("orders"));
        writer.didNotRead(List.of("s", "orders"));
        list(writer, table("s.backup").nativeId("7")).finish(false);

        assertThat(existing()).containsExactly("s.backup", "s.orders");
    }

    @Test
    void aRenameIsFollowedWhenAFilterTakesOnlyTheNewName() {
        crawl(table("s.orders").nativeId("7"));
        long id = dataset("s.orders").id();

        InventoryWriter writer = begin("ann", name -> !name.equals("orders"));
        list(writer, table("s.sales").nativeId("7")).finish(false);

        assertThat(existing()).containsExactly("s.sales");
        assertThat(dataset("s.sales").id()).isEqualTo(id);
    }

    @Test
    void aRenamedSchemaTakesItsTablesAlong() {
        list(begin(), List.of(schema("sales").withNativeId("1")), table("sales.t", "a"))
                .finish(false);
        long id = dataset("sales.t").id();
        assertThat(search("sales.t")).contains(id);

        list(begin(), List.of(schema("revenue").withNativeId("1")), table("revenue.t", "a"))
                .finish(false);

        assertThat(existing()).containsExactly("revenue.t");
        assertThat(dataset("sales.t").id()).isEqualTo(id);
        assertThat(search("revenue.t")).contains(id);
    }

    @Test
    void caseTellsTablesApartOnlyWhereTheSourceSaysSo() {
        crawl(table("s.Orders"), table("s.orders"));
        assertThat(dataset("s.Orders").id()).isNotEqualTo(dataset("s.orders").id());

        source = createSource("blind", NameCase.INSENSITIVE);
        crawl(table("s.orders"));
        long id = dataset("s.orders").id();
        crawl(table("s.Orders"));
        assertThat(existing()).containsExactly("s.Orders");
        assertThat(dataset("s.Orders").id()).isEqualTo(id);
    }

    @Test
    void aDatasetWinsOverAColumnOfTheSameName() {
        InventoryWriter writer = list(begin(), table("s.t", "c"));
        writer.containers(List.of("s"), List.of(schema("t")));
        writer.dataset(table("s.t.c").build());
        writer.finish(false);

        assertThat(asset("s.t.c")).isInstanceOf(Dataset.class);
        assertThat(catalog.assets().column(Fqn.parse("shop.s.t.c"))).isPresent();
        assertThat(catalog.assets().find(Fqn.of("shop", "s", "no\0such"))).isEmpty();
    }
}
