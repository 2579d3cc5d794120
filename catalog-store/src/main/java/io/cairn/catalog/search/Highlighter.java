package io.cairn.catalog.search;

import io.cairn.catalog.search.Highlight.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Marks what a search text matches in a name or a description. It needs no index. */
public final class Highlighter {
    private final Set<String> wanted = new LinkedHashSet<>();

    private Highlighter(SearchText text) {
        for (Phrase phrase : text.phrases()) {
            wanted.addAll(phrase.words());
            wanted.add(String.join("", phrase.words()));
        }
    }

    public static Highlighter of(String searchText) {
        return new Highlighter(SearchText.parse(searchText));
    }

    public Highlight highlight(String text) {
        List<Word> words = Words.locate(text);
        BitSet marked = new BitSet();
        for (String typed : wanted) {
            if (!markSpelled(typed, words, marked)) {
                markMistyped(typed, words, marked);
            }
        }
        List<Range> ranges = new ArrayList<>();
        for (int start = marked.nextSetBit(0); start >= 0; ) {
            int end = marked.nextClearBit(start);
            ranges.add(new Range(start, end));
            start = marked.nextSetBit(end);
        }
        return new Highlight(text, List.copyOf(ranges));
    }

    private static boolean markSpelled(String typed, List<Word> words, BitSet marked) {
        List<String> forms = Spelling.otherNumbers(typed);
        boolean found = false;
        for (int index = 0; index < words.size(); index++) {
            Word word = words.get(index);
            int end = forms.contains(word.text()) ? word.end() : endOfRun(typed, words, index);
            if (end >= 0) {
                marked.set(word.start(), end);
                found = true;
            }
        }
        return found;
    }

    /** Where {@code typed} ends if it spells the words from {@code first} on, the last perhaps in part; else -1. */
    private static int endOfRun(String typed, List<Word> words, int first) {
        String rest = typed;
        for (Word word : words.subList(first, words.size())) {
            if (word.text().startsWith(rest)) {
                return word.endOfPrefix(rest.length());
            }
            if (!rest.startsWith(word.text())) {
                break;
            }
            rest = rest.substring(word.text().length());
        }
        return -1;
    }

    private static void markMistyped(String typed, List<Word> words, BitSet marked) {
        if (!Spelling.mayHoldTypo(typed)) {
            return;
        }
        for (int first = 0; first < words.size(); first++) {
            StringBuilder run = new StringBuilder();
            for (int last = first; last < words.size() && run.length() <= typed.length(); last++) {
                if (Spelling.withinOneTypo(
                        typed, run.append(words.get(last).text()).toString())) {
                    marked.set(words.get(first).start(), words.get(last).end());
                    break;
                }
            }
        }
    }
}
