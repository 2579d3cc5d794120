package io.cairn.catalog.search;

import static io.cairn.catalog.search.Queries.any;
import static io.cairn.catalog.search.Queries.best;
import static io.cairn.catalog.search.Queries.scored;
import static io.cairn.catalog.search.Queries.where;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.search.Query;

/** Finds assets whose whole name, or the end of whose path, is the search text. These outrank all other hits. */
final class ExactNames {
    private static final float DATASET_AS_TYPED = 600;
    private static final float DATASET_IN_OTHER_CASE = 500;
    private static final float COLUMN_AS_TYPED = 400;
    private static final float COLUMN_IN_OTHER_CASE = 300;
    private static final float SAME_WORDS = 200;
    private static final float SAME_WORDS_IN_OTHER_NUMBER = 100;

    private final Blocks blocks;

    ExactNames(Blocks blocks) {
        this.blocks = blocks;
    }

    Query matching(SearchText text) {
        List<Query> choices = new ArrayList<>();
        for (List<String> path : text.paths()) {
            if (path.size() <= Documents.MAX_PATH_PARTS) {
                choices.add(scored(DATASET_AS_TYPED, Blocks.datasetsAmong(endsAsTyped(path))));
                choices.add(scored(DATASET_IN_OTHER_CASE, Blocks.datasetsAmong(endsInAnyCase(path))));
                choices.add(scored(COLUMN_AS_TYPED, columns(path, ExactNames::endsAsTyped)));
                choices.add(scored(COLUMN_IN_OTHER_CASE, columns(path, ExactNames::endsInAnyCase)));
            }
        }
        String joined = Words.joined(text.name());
        if (!joined.isEmpty() && !text.name().endsWith(".")) {
            choices.add(scored(SAME_WORDS, TermKind.JOINED_NAME.is(joined)));
            choices.add(
                    scored(SAME_WORDS_IN_OTHER_NUMBER, TermKind.JOINED_NAME.isAnyOf(Spelling.otherNumbers(joined))));
        }
        return best(choices);
    }

    /** Any number of the leading parts may belong to the dataset, as a nested field has several of its own. */
    private Query columns(List<String> path, Function<List<String>, Query> endsWith) {
        List<Query> choices = new ArrayList<>();
        choices.add(Blocks.columnsAmong(endsWith.apply(path)));
        for (int cut = 1; cut < path.size(); cut++) {
            Query inDataset = blocks.columnsOf(endsWith.apply(path.subList(0, cut)));
            choices.add(where(endsWith.apply(path.subList(cut, path.size())), inDataset));
        }
        return any(choices);
    }

    private static Query endsAsTyped(List<String> path) {
        return TermKind.EXACT_PATH.is(TermKind.path(path));
    }

    static Query endsInAnyCase(List<String> path) {
        String folded = Words.fold(TermKind.path(path));
        return any(List.of(TermKind.EXACT_PATH.is(folded), TermKind.FOLDED_PATH.is(folded)));
    }
}
