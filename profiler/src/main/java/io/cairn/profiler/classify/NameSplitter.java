package io.cairn.profiler.classify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a name in any style into words. Words that are run together are parted with the help of a vocabulary. */
final class NameSplitter {
    private static final Pattern BOUNDARY = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})"
            + "|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");
    private static final Set<String> SHORT_WORDS = Set.of("id", "ip", "is", "no", "nr", "of", "nm", "dt", "cc");
    private static final int MAX_RUN = 48;

    /** From this length, a known word is trusted beside letters that are not known. */
    private static final int DISTINCTIVE = 5;

    private final Set<String> vocabulary = new HashSet<>(SHORT_WORDS);

    NameSplitter(Stream<String> words) {
        Stream.of(words, ColumnName.NEUTRAL.stream(), ColumnName.DERIVING.stream(), ColumnName.GENERIC.stream())
                .flatMap(Function.identity())
                .filter(word -> word.length() > 2)
                .forEach(vocabulary::add);
    }

    ColumnName split(String name) {
        return new ColumnName(
                tokens(name).stream().flatMap(token -> part(token).stream()).toList(), 0);
    }

    /** The words that case, digits and punctuation mark, in lower case and without accents. */
    static List<String> tokens(String name) {
        return BOUNDARY.splitAsStream(WordLists.withoutAccents(name))
                .filter(token -> !token.isEmpty())
                .map(token -> token.toLowerCase(Locale.ROOT))
                .toList();
    }

    static String singular(String word) {
        if (word.length() < 4 || !word.endsWith("s") || word.endsWith("ss") || word.endsWith("us")) {
            return word;
        }
        if (word.endsWith("ies") && !word.endsWith("movies")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        boolean longEnding = word.endsWith("sses") || word.endsWith("xes") || word.endsWith("ches");
        return word.substring(0, word.length() - (longEnding ? 2 : 1));
    }

    private List<String> part(String token) {
        if (token.length() > MAX_RUN) {
            return List.of(token);
        }
        List<List<String>> tails = knownTails(token);
        if (!tails.get(0).isEmpty()) {
            return tails.get(0);
        }
        for (int start = 1; start < token.length(); start++) {
            List<String> tail = tails.get(start);
            if (!tail.isEmpty() && token.length() - start >= DISTINCTIVE) {
                return Stream.concat(Stream.of(token.substring(0, start)), tail.stream())
                        .toList();
            }
        }
        return List.of(token);
    }

    /** For each position, the fewest known words that spell the rest of the token; empty if none do. */
    private List<List<String>> knownTails(String token) {
        List<List<String>> tails = new ArrayList<>(Collections.nCopies(token.length() + 1, List.of()));
        for (int start = token.length() - 1; start >= 0; start--) {
            for (int end = token.length(); end > start; end--) {
                String word = token.substring(start, end);
                List<String> rest = tails.get(end);
                boolean last = end == token.length();
                boolean known = vocabulary.contains(word) || (last && vocabulary.contains(singular(word)));
                List<String> best = tails.get(start);
                if (known && (last || !rest.isEmpty()) && (best.isEmpty() || rest.size() + 1 < best.size())) {
                    tails.set(
                            start, Stream.concat(Stream.of(word), rest.stream()).toList());
                }
            }
        }
        return tails;
    }
}
