package io.cairn.catalog.search;

import static io.cairn.catalog.search.Queries.all;
import static io.cairn.catalog.search.Queries.any;
import static io.cairn.catalog.search.Queries.best;
import static io.cairn.catalog.search.Queries.each;
import static io.cairn.catalog.search.Queries.plus;
import static io.cairn.catalog.search.Queries.scored;
import static io.cairn.catalog.search.Queries.where;

import java.util.List;
import java.util.Map;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;

/** Turns a search text into one Lucene query, filters included, and says how to order its hits. */
final class QueryPlanner {
    /** Lifts a dataset over a column that matches a little better, but never over an exact name. */
    private static final float DATASET_BONUS = 5;

    private static final SortField BY_ID = new SortField(Documents.ID, SortField.Type.LONG);
    private static final Sort BY_RELEVANCE =
            new Sort(SortField.FIELD_SCORE, new SortField(Documents.PROMINENCE, SortField.Type.LONG, true), BY_ID);
    private static final Sort BY_NAME =
            new Sort(SortField.FIELD_SCORE, new SortField(Documents.SORT_NAME, SortField.Type.STRING), BY_ID);

    private final Blocks blocks;
    private final SearchText text;

    QueryPlanner(Blocks blocks, SearchText text) {
        this.blocks = blocks;
        this.text = text;
    }

    Sort order() {
        return text.name().isEmpty() ? BY_NAME : BY_RELEVANCE;
    }

    Query query(Reach reach) {
        Query query = text.name().isEmpty() ? scored(1, listing()) : matching(reach);
        for (Map.Entry<Filter, List<String>> filter : text.filters().entrySet()) {
            query = where(query, filter(filter.getKey(), filter.getValue()));
        }
        return plus(query, scored(DATASET_BONUS, Blocks.DATASETS));
    }

    /** Without words, columns are listed only when a filter picks them out. */
    private Query listing() {
        boolean picksColumns =
                text.filters().containsKey(Filter.TAG) || text.filters().containsKey(Filter.KIND);
        return picksColumns ? new MatchAllDocsQuery() : Blocks.DATASETS;
    }

    private Query matching(Reach reach) {
        Query exact = new ExactNames(blocks).matching(text);
        return text.phrases().isEmpty()
                ? exact
                : best(List.of(exact, new PhraseMatcher(blocks, reach).matching(text.phrases())));
    }

    private Query filter(Filter filter, List<String> values) {
        List<String> folded = values.stream().map(Words::fold).toList();
        return switch (filter) {
            case SOURCE -> withColumns(TermKind.SOURCE.isAnyOf(folded));
            case OWNER -> withColumns(TermKind.OWNER.isAnyOf(folded));
            case KIND -> any(each(folded, QueryPlanner::ofKind));
            case TAG -> all(each(folded, TermKind.TAG::is));
            case COLUMN -> all(each(values, this::withColumnNamed));
        };
    }

    private Query withColumns(Query datasets) {
        return any(List.of(datasets, blocks.columnsOf(datasets)));
    }

    private static Query ofKind(String kind) {
        return switch (kind) {
            case "dataset" -> Blocks.DATASETS;
            case "column" -> Blocks.columnsAmong(new MatchAllDocsQuery());
            default -> TermKind.KIND.is(Words.joined(kind));
        };
    }

    private Query withColumnNamed(String name) {
        String joined = Words.joined(name);
        Query whole = joined.isEmpty() ? ExactNames.endsInAnyCase(List.of(name)) : TermKind.JOINED_NAME.is(joined);
        return blocks.datasetsWith(any(List.of(whole, ExactNames.endsInAnyCase(SearchText.partsOf(name)))));
    }
}
