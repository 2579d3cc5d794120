package io.cairn.catalog.search;

import java.util.List;
import java.util.function.Function;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.Query;

/** Short names for Lucene's ways of combining queries. */
final class Queries {
    private Queries() {}

    /** Gives every match the same score. How rare a word is plays no part, so scores never drift. */
    static Query scored(float score, Query query) {
        return new BoostQuery(new ConstantScoreQuery(query), score);
    }

    /** Matches any, with the highest score. */
    static Query best(List<Query> choices) {
        return new DisjunctionMaxQuery(choices, 0);
    }

    /** Matches all, with the mean score. */
    static Query mean(List<Query> required) {
        return new BoostQuery(combine(required, Occur.MUST), 1f / required.size());
    }

    static Query all(List<Query> required) {
        return combine(required, Occur.FILTER);
    }

    static Query any(List<Query> choices) {
        return combine(choices, Occur.SHOULD);
    }

    /** Keeps the scores of {@code query}. */
    static Query where(Query query, Query condition) {
        return pair(query, condition, Occur.FILTER);
    }

    static Query except(Query query, Query excluded) {
        return pair(query, excluded, Occur.MUST_NOT);
    }

    /** Adds the score of {@code bonus} where it matches too. */
    static Query plus(Query query, Query bonus) {
        return pair(query, bonus, Occur.SHOULD);
    }

    static <T> List<Query> each(List<T> values, Function<T, Query> query) {
        return values.stream().map(query).toList();
    }

    private static Query pair(Query query, Query other, Occur occur) {
        return new BooleanQuery.Builder()
                .add(query, Occur.MUST)
                .add(other, occur)
                .build();
    }

    private static Query combine(List<Query> queries, Occur occur) {
        BooleanQuery.Builder builder = new BooleanQuery.Builder();
        queries.forEach(query -> builder.add(query, occur));
        return builder.build();
    }
}
