package io.cairn.profiler.classify;

import java.util.List;
import java.util.Set;

/**
 * A name as lower-case words.
 *
 * @param ownStart the number of leading words that are borrowed from the table's name
 */
record ColumnName(List<String> words, int ownStart) {
    /** Words that may follow a phrase without changing what it names. */
    static final Set<String> NEUTRAL = WordLists.read("neutral-words.txt");

    /** Words that, before a phrase, make the column a flag, a count or a digest of the thing. */
    static final Set<String> DERIVING = WordLists.read("deriving-words.txt");

    /** Names that say nothing without their table's name. */
    static final Set<String> GENERIC =
            Set.of("name", "nm", "nom", "nombre", "nome", "number", "num", "no", "nr", "line");

    private static final Set<String> LINKS = Set.of("of", "for", "de", "del", "du", "do", "da", "des", "van");

    /** Whether nothing after this many words changes the subject. */
    boolean endsAt(int end) {
        for (String word : words.subList(end, words.size())) {
            if (LINKS.contains(word)) {
                return true;
            }
            if (!isNeutral(word)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the name is about the thing whose words end here: the thing itself, its name or its number. */
    boolean isAbout(int end) {
        return words.subList(end, words.size()).stream().allMatch(word -> isNeutral(word) || GENERIC.contains(word));
    }

    boolean isDerivedBefore(int start) {
        return words.subList(Math.min(ownStart, start), start).stream().anyMatch(DERIVING::contains);
    }

    boolean isGeneric() {
        return !words.isEmpty() && GENERIC.contains(words.get(0)) && endsAt(1);
    }

    private static boolean isNeutral(String word) {
        return NEUTRAL.contains(NameSplitter.singular(word))
                || NEUTRAL.contains(word)
                || Character.isDigit(word.charAt(0));
    }
}
