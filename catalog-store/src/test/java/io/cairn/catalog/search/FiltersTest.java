package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FiltersTest extends SearchFixture {
    @BeforeEach
    void fillStore() {
        store.table("Shop.users")
                .ownedBy("Data Team")
                .columns("userId", "address.city")
                .column("email", null, "pii.email")
                .save();
        store.table("Shop.user_totals")
                .kind(DatasetKind.MATERIALIZED_VIEW)
                .tagged("Gold")
                .ownedBy("ann", "Data Team")
                .columns("user_id")
                .save();
        store.table("lake.events").tagged("piikki").columns("user_agent").save();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | lake.events Shop.user_totals Shop.users
            tag:                           | lake.events Shop.user_totals Shop.users
            tag:pii                        | Shop.users Shop.users.email
            TAG:PII.Email                  | Shop.users Shop.users.email
            tag:pii kind:column            | Shop.users.email
            tag:pii kind:dataset           | Shop.users
            tag:gold                       | Shop.user_totals
            source:shop                    | Shop.user_totals Shop.users
            source:shop source:lake        | lake.events Shop.user_totals Shop.users
            user source:lake               | lake.events.user_agent
            owner:"data team"              | Shop.user_totals Shop.users
            owner:"data team               | Shop.user_totals Shop.users
            owner:ANN user                 | Shop.user_totals Shop.user_totals.user_id
            column:user_id                 | Shop.user_totals Shop.users
            column:USER_ID column:email    | Shop.users
            column:address.city            | Shop.users
            totals column:user_id          | Shop.user_totals
            kind:materialized_view         | Shop.user_totals
            kind:table                     | lake.events Shop.users
            """)
    void narrows(String text, String expected) {
        assertThat(find(text)).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tag:pi", "tag:pii tag:gold", "column:user", "column:users", "kind:nonsense", "owner:data"})
    void findsNothingFor(String text) {
        assertThat(find(text)).isEmpty();
    }

    @Test
    void countsFacetsOverAllPagesAndOnlyOnRequest() {
        SearchResult result = index.search(SearchRequest.of("user", 1).withFacets());

        assertThat(result.total()).isEqualTo(5);
        assertThat(result.facets())
                .containsEntry(Facet.SOURCE, List.of(new FacetCount("Shop", 4), new FacetCount("lake", 1)))
                .containsEntry(Facet.OWNER, List.of(new FacetCount("Data Team", 4), new FacetCount("ann", 2)))
                .containsEntry(Facet.TAG, List.of(new FacetCount("Gold", 1), new FacetCount("pii.email", 1)));
        assertThat(result.facets().get(Facet.KIND))
                .extracting(FacetCount::value, FacetCount::count)
                .containsExactly(tuple("COLUMN", 3), tuple("MATERIALIZED_VIEW", 1), tuple("TABLE", 1));
        assertThat(search("user").facets()).isEmpty();
    }

    @Test
    void aFacetCountIsTheTotalUnderItsFilterAlsoAfterChanges() {
        IntStream.range(0, 50).forEach(number -> store.add("other.filler_" + number));
        index.catchUp();
        store.table("Shop.users")
                .ownedBy("bob")
                .column("user_name", null, "Gold")
                .save();
        store.remove("lake.events");

        Map<Facet, List<FacetCount>> facets =
                index.search(SearchRequest.of("user", 0).withFacets()).facets();

        assertThat(facets.get(Facet.SOURCE)).containsExactly(new FacetCount("Shop", 4));
        facets.forEach((facet, counts) -> assertThat(counts)
                .isNotEmpty()
                .allSatisfy(count -> assertThat(search("user " + facet + ":\"" + count.value() + "\"")
                                .total())
                        .isEqualTo(count.count())));
    }
}
