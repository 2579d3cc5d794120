package io.cairn.catalog.search;

import static io.cairn.catalog.search.Queries.all;
import static io.cairn.catalog.search.Queries.any;
import static io.cairn.catalog.search.Queries.best;
import static io.cairn.catalog.search.Queries.each;
import static io.cairn.catalog.search.Queries.except;
import static io.cairn.catalog.search.Queries.mean;
import static io.cairn.catalog.search.Queries.scored;
import static io.cairn.catalog.search.Queries.where;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Query;

/** Finds the assets that answer every phrase of a search, by their own text or by where they are. */
final class PhraseMatcher {
    private static final float IN_TABLE_NAME = 7;

    /** Below a typo in the column's own name, since the table's name may be the one with the typo. */
    private static final float IN_TABLE_NAME_AMONG_TYPOS = 3.5f;

    private static final float IN_TABLE_ANCESTORS = 3;
    private static final float ANY_NAME = 16;

    private final Blocks blocks;
    private final WordMatcher words;
    private final float inTableName;

    PhraseMatcher(Blocks blocks, Reach reach) {
        this.blocks = blocks;
        this.words = new WordMatcher(reach);
        this.inTableName = reach.typos() ? IN_TABLE_NAME_AMONG_TYPOS : IN_TABLE_NAME;
    }

    Query matching(List<Phrase> phrases) {
        return phrases.size() == 1 ? alone(phrases.get(0)) : together(phrases);
    }

    private Query alone(Phrase phrase) {
        return best(List.of(itself(phrase), Blocks.datasetsAmong(words.inAncestors(phrase.words()))));
    }

    private Query together(List<Phrase> phrases) {
        List<Query> own = new ArrayList<>();
        List<Query> anywhere = new ArrayList<>();
        List<Query> byTable = new ArrayList<>();
        for (Phrase phrase : phrases) {
            Query itself = itself(phrase);
            Query ancestors = words.inAncestors(phrase.words());
            own.add(itself);
            Query tableName = scored(inTableName, blocks.columnsOf(named(phrase)));
            Query table = best(List.of(tableName, scored(IN_TABLE_ANCESTORS, blocks.columnsOf(ancestors))));
            byTable.add(table);
            anywhere.add(best(List.of(itself, ancestors, table)));
        }
        // A column must match all by itself, or match something that its table does not.
        Query addsToItsTable = except(any(own), all(byTable));
        return where(mean(anywhere), any(List.of(Blocks.DATASETS, all(own), addsToItsTable)));
    }

    private Query itself(Phrase phrase) {
        if (phrase.qualifiers().isEmpty()) {
            return words.inOwnText(phrase.name());
        }
        // Its dots may be no more than punctuation, as in a file's name or at the end of a sentence.
        return best(List.of(qualified(phrase), words.inOwnText(phrase.words())));
    }

    private Query named(Phrase phrase) {
        return phrase.qualifiers().isEmpty() ? words.inName(phrase.name()) : qualifiedDatasets(phrase);
    }

    private Query qualified(Phrase phrase) {
        return best(List.of(qualifiedDatasets(phrase), qualifiedColumns(phrase)));
    }

    private Query qualifiedDatasets(Phrase phrase) {
        return Blocks.datasetsAmong(under(phrase, all(each(phrase.qualifiers(), words::inAncestors))));
    }

    /** The last qualifier must name the table or an enclosing field, so {@code sales.orders} finds no order_id. */
    private Query qualifiedColumns(Phrase phrase) {
        List<List<String>> qualifiers = phrase.qualifiers();
        List<Query> required = new ArrayList<>();
        for (int index = 0; index < qualifiers.size(); index++) {
            Query enclosing = words.inAncestors(qualifiers.get(index));
            Query tableName = words.inName(qualifiers.get(index));
            Query table = index == qualifiers.size() - 1 ? tableName : any(List.of(tableName, enclosing));
            required.add(any(List.of(enclosing, blocks.columnsOf(table))));
        }
        return Blocks.columnsAmong(under(phrase, all(required)));
    }

    private Query under(Phrase phrase, Query place) {
        return phrase.name().isEmpty() ? scored(ANY_NAME, place) : where(words.inName(phrase.name()), place);
    }
}
