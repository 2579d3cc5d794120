package io.cairn.services;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.search.Facet;
import io.cairn.catalog.search.FacetCount;
import io.cairn.catalog.search.Highlight;
import io.cairn.catalog.search.Highlighter;
import io.cairn.catalog.search.SearchHit;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.catalog.search.SearchResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Search, with the hits loaded from the store and their matches marked. */
public final class AssetSearch {
    /** A dataset or column that was found. The description is the one in force. */
    public record Hit(Asset asset, Highlight name, @Nullable Highlight description) {}

    /**
     * A page of hits.
     *
     * @param behind whether the index had yet to take in the latest changes
     */
    public record Results(List<Hit> hits, int total, Map<Facet, List<FacetCount>> facets, boolean behind) {}

    private final Catalog catalog;

    AssetSearch(Catalog catalog) {
        this.catalog = catalog;
    }

    public Results search(SearchRequest request) {
        SearchResult result = catalog.search().search(request);
        return new Results(load(result.hits(), request.text()), result.total(), result.facets(), result.behind());
    }

    /** Completions for text that is still being typed. */
    public List<Hit> suggest(String text, int limit) {
        return load(catalog.search().suggest(text, limit), text);
    }

    private List<Hit> load(List<SearchHit> hits, String text) {
        List<Long> ids = hits.stream().map(SearchHit::assetId).toList();
        Map<Long, Asset> assets = catalog.assets().byIds(ids);
        Map<Long, Curation> curations = catalog.curations().of(ids);
        Highlighter highlighter = Highlighter.of(text);
        return ids.stream()
                .flatMap(id -> Stream.ofNullable(assets.get(id)))
                .map(asset -> {
                    String description =
                            curations.getOrDefault(asset.id(), Curation.NONE).descriptionOr(asset.comment());
                    return new Hit(
                            asset,
                            highlighter.highlight(asset.name()),
                            description == null ? null : highlighter.highlight(description));
                })
                .toList();
    }
}
