package io.cairn.graphql.resolvers;

import graphql.schema.DataFetchingFieldSelectionSet;
import io.cairn.catalog.search.Facet;
import io.cairn.catalog.search.FacetCount;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.services.AssetSearch.Hit;
import io.cairn.services.AssetSearch.Results;
import io.cairn.services.Cairn;
import java.util.List;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Search and type-ahead. */
@Controller
final class SearchController {
    /** The hits on all pages, counted in four ways. */
    public record Facets(
            List<FacetCount> sources, List<FacetCount> kinds, List<FacetCount> tags, List<FacetCount> owners) {}

    /** A page of hits, with what holds for the whole search. */
    public static final class SearchConnection extends Connection<Hit> {
        private final Results results;

        private SearchConnection(Paging paging, Results results) {
            super(paging.positioned(results.hits(), results.total()));
            this.results = results;
        }

        private List<FacetCount> counts(Facet facet) {
            return results.facets().getOrDefault(facet, List.of());
        }
    }

    private final Cairn cairn;

    SearchController(Cairn cairn) {
        this.cairn = cairn;
    }

    @QueryMapping
    Connection<Hit> search(@Argument String text, Paging paging, DataFetchingFieldSelectionSet selection) {
        SearchRequest request = new SearchRequest(text, paging.offset(), paging.size(), selection.contains("facets"));
        return new SearchConnection(paging, cairn.search().search(request));
    }

    @SchemaMapping
    Facets facets(SearchConnection page) {
        return new Facets(
                page.counts(Facet.SOURCE), page.counts(Facet.KIND), page.counts(Facet.TAG), page.counts(Facet.OWNER));
    }

    @SchemaMapping
    boolean behind(SearchConnection page) {
        return page.results.behind();
    }

    @QueryMapping
    List<Hit> suggest(@Argument String text, Paging paging) {
        return cairn.search().suggest(text, paging.size());
    }
}
