package io.cairn.catalog.search;

import java.util.List;

/** Matches typed text against a few texts that are not worth an index, cutting words as the index does. */
public final class TextMatch {
    private final List<String> typed;

    private TextMatch(List<String> typed) {
        this.typed = typed;
    }

    public static TextMatch of(String typed) {
        return new TextMatch(Words.of(typed));
    }

    /** Whether each typed word starts some word of the text. */
    public boolean isIn(String text) {
        List<String> words = typed.isEmpty() ? List.of() : Words.of(text);
        return typed.stream().allMatch(start -> words.stream().anyMatch(word -> word.startsWith(start)));
    }
}
