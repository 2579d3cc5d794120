package io.cairn.catalog.search;

import java.util.List;
import java.util.Map;

/**
 * One page of hits, best first.
 *
 * @param total the exact number of hits on all pages
 * @param facets counts over all pages, most frequent value first; empty unless they were asked for
 * @param behind whether recent changes may be missing, because another writer was busy with the index
 */
public record SearchResult(List<SearchHit> hits, int total, Map<Facet, List<FacetCount>> facets, boolean behind) {}
