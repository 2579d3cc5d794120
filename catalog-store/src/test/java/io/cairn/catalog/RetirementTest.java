package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.inventory.InventoryChanges;
import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.schema.ContainerDefinition;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetirementTest extends StoreSuite {
    @Test
    void aTableThatIsGoneIsRetiredAndComesBackAsItself() {
        crawl(table("s.stays"), table("s.visitor", "a"));
        Dataset visitor = dataset("s.visitor");

        assertThat(crawl(table("s.stays")).paths(Outcome.RETIRED)).containsExactly(List.of("s", "visitor"));
        assertThat(dataset("s.visitor").retired()).isTrue();
        assertThat(existing()).containsExactly("s.stays");
        assertThat(search("visitor")).isEmpty();

        assertThat(crawl(table("s.stays"), table("s.visitor", "a")).count(Outcome.ADDED))
                .isOne();
        assertThat(dataset("s.visitor").schemaVersion()).isOne();
        assertThat(search("visitor")).startsWith(visitor.id());
    }

    @Test
    void aDroppedSchemaIsRetiredWithItsTables() {
        list(begin(), List.of(schema("s"), schema("gone")), table("gone.t")).finish(false);
        crawl();

        assertThat(List.of(asset("gone"), asset("gone.t"))).allMatch(Asset::retired);
        assertThat(catalog.containers().childrenOf(List.of(source.id())).get(source.id()))
                .extracting(Asset::name)
                .containsExactly("s");
    }

    @Test
    void aNarrowerFilterRetiresNothing() {
        list(begin(), List.of(schema("s"), schema("r")), table("s.a"), table("s.b"), table("r.a"))
                .finish(false);
        list(begin("ann", Set.of("s", "a")::contains), table("s.a")).finish(false);

        assertThat(existing()).containsExactly("r.a", "s.a", "s.b");
    }

    @Test
    void whatWasNotListedCompletelyStays() {
        List<ContainerDefinition> schemas = List.of(schema("cut"), schema("denied"), schema("s"));
        list(begin(), schemas, table("cut.t"), table("denied.t"), table("s.locked"))
                .finish(false);

        InventoryWriter writer = begin();
        writer.containers(List.of(), schemas);
        writer.didNotRead(List.of("denied"));
        writer.didNotRead(List.of("s", "locked"));
        writer.datasetsListed(List.of("denied"));
        writer.datasetsListed(List.of("s"));
        writer.finish(false);

        assertThat(existing()).containsExactly("cut.t", "denied.t", "s.locked");
    }

    @Test
    void onlyALoginThatHasSeenATableRetiresIt() {
        crawl(table("s.open"), table("s.secret"));
        list(begin("bob", name -> true), table("s.open")).finish(false);

        InventoryChanges changes = list(begin("bob", name -> true)).finish(false);

        assertThat(changes.paths(Outcome.NEVER_SEEN_BY_LOGIN)).containsExactly(List.of("s", "secret"));
        assertThat(existing()).containsExactly("s.secret");
    }

    @Test
    void aListingOlderThanTheLastSightingRetiresNothing() {
        crawl(table("s.rebuilt"));
        InventoryWriter slow = list(begin());
        crawl(table("s.rebuilt"), table("s.fresh"));
        slow.finish(false);

        assertThat(existing()).containsExactly("s.fresh", "s.rebuilt");
    }

    @ParameterizedTest
    @CsvSource({"10,0,false", "12,6,false", "11,5,true"})
    void holdsMoreThanHalfOfOverTen(int before, int after, boolean held) {
        crawl(tables(before));

        assertThat(crawl(tables(after)).count(held ? Outcome.HELD : Outcome.RETIRED))
                .isEqualTo(before - after);
        assertThat(existing()).hasSize(held ? before : after);
        list(begin(), tables(after)).finish(true);
        assertThat(existing()).hasSize(after);
    }
}
