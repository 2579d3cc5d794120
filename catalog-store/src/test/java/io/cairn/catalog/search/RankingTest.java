package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.core.CairnException;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingTest extends SearchFixture {
    @Test
    void putsExactNamesFirst() {
        store.table("s.notes").described("All orders").queried(1_000_000).save();
        store.table("s.orders_archive").queried(1_000_000).save();
        store.add("s.order");
        store.table("s.t").columns("Orders", "orders").queried(1_000_000).save();
        store.table("s.ORDERS").queried(1_000_000).save();
        store.add("s.orders");

        assertThat(find("orders"))
                .containsExactly(
                        "s.orders", "s.ORDERS", "s.t.orders", "s.t.Orders", "s.order", "s.orders_archive", "s.notes");
    }

    @Test
    void putsAnExactPathBeforeASimilarOne() {
        store.add("s.sales_old.orders", "s.sales_orders", "s.sales.orders_daily", "s.sales.orders");

        assertThat(find("sales.orders")).hasSize(4).startsWith("s.sales.orders");
        assertThat(find("sales orders")).startsWith("s.sales_orders");
    }

    @Test
    void prefersShortAndPopularNamesAmongEqualMatches() {
        store.add("s.sales_by_region_and_month", "s.sales_us");
        store.table("s.sales_daily").queried(500).save();

        assertThat(find("sales")).containsExactly("s.sales_daily", "s.sales_us", "s.sales_by_region_and_month");
    }

    @Test
    void putsAMistypedColumnBeforeTheOtherColumnsOfItsNamesakeTable() {
        store.table("s.inventory").columns("film_id", "inventory_id").save();

        assertThat(find("inventroy id")).containsExactly("s.inventory.inventory_id", "s.inventory.film_id");
    }

    @Test
    void keepsItsOrderWhenADatasetIsIndexedAgain() {
        store.add("a.events", "b.events", "c.events");
        List<String> before = find("events");

        store.add("a.events");

        assertThat(find("events")).hasSize(3).isEqualTo(before);
    }

    @Test
    void tellsAColumnFromItsDataset() {
        store.table("s.first").columns("other").save();
        store.table("s.price").columns("price", "other").save();
        long dataset = store.idOf(Fqn.parse("s.price"));
        long column = store.idOf(Fqn.parse("s.price.price"));

        assertThat(search("price").hits())
                .extracting(SearchHit::assetId, SearchHit::datasetId, SearchHit::isColumn)
                .containsExactly(tuple(dataset, dataset, false), tuple(column, dataset, true));
    }

    @Test
    void pagesThroughEveryHitOnceWithAnExactTotal() {
        IntStream.range(0, 2_500).forEach(number -> store.add("s.events_" + number));
        List<SearchHit> seen = new ArrayList<>();

        for (int offset = 0; offset <= 3_000; offset += 1_000) {
            SearchResult page = index.search(SearchRequest.of("events", 1_000).withOffset(offset));
            assertThat(page.total()).isEqualTo(2_500);
            seen.addAll(page.hits());
        }

        assertThat(seen).hasSize(2_500).doesNotHaveDuplicates();
        assertThat(index.search(SearchRequest.of("events", 0)).hits()).isEmpty();
    }

    @Test
    void refusesAPageBeyondItsLimits() {
        assertThatThrownBy(() -> SearchRequest.of("x", 1_001)).hasMessageContaining("from 0 to 1000, not 1001");
        assertThatThrownBy(() -> SearchRequest.of("x", -1)).isInstanceOf(CairnException.class);
        assertThatThrownBy(() -> SearchRequest.of("x", 1).withOffset(100_001)).hasMessageContaining("Narrow");
    }
}
