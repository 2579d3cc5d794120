package io.cairn.lineage.text;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;

/** Sets of keywords. */
public final class Words {
    private Words() {}

    /** The words of a text, which are separated by spaces or line breaks. */
    public static Set<String> of(String text) {
        Set<String> words = new HashSet<>();
        for (StringTokenizer tokenizer = new StringTokenizer(text); tokenizer.hasMoreTokens(); ) {
            words.add(tokenizer.nextToken());
        }
        return Collections.unmodifiableSet(words);
    }
}
