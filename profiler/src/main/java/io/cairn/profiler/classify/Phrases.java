package io.cairn.profiler.classify;

import io.cairn.profiler.classify.NameMatch.Strength;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Phrases to look for in names, whatever their case, accents, spacing or plural. In a phrase, {@code home|work phone}
 * gives a choice of words, and a leading {@code ^} ties it to the start of the name.
 */
final class Phrases {
    private static final String ANCHOR = "^";
    private static final int MAX_WORDS = 6;
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern CHOICE = Pattern.compile("\\|");

    private final Map<String, String> byLetters = new HashMap<>();

    Phrases(List<String> phrases) {
        for (String phrase : phrases) {
            String anchor = phrase.startsWith(ANCHOR) ? ANCHOR : "";
            for (String spelling : spellings(phrase)) {
                byLetters.putIfAbsent(anchor + spelling.replace(" ", ""), spelling);
            }
        }
    }

    private static List<String> spellings(String phrase) {
        List<String> spellings = List.of("");
        for (String choices : SPACES.splitAsStream(phrase.strip()).toList()) {
            List<String> words = CHOICE.splitAsStream(choices)
                    .map(choice -> String.join(" ", NameSplitter.tokens(choice)))
                    .toList();
            spellings = spellings.stream()
                    .flatMap(start -> words.stream().map(word -> (start + " " + word).strip()))
                    .toList();
        }
        return spellings;
    }

    boolean isEmpty() {
        return byLetters.isEmpty();
    }

    /** Every run of the name's words that spells one of the phrases. */
    List<NameMatch> find(ColumnName name, Strength strength) {
        List<NameMatch> found = new ArrayList<>();
        List<String> words = name.words();
        for (int start = 0; start < words.size() && !isEmpty(); start++) {
            StringBuilder letters = new StringBuilder();
            for (int end = start + 1; end <= Math.min(words.size(), start + MAX_WORDS); end++) {
                String run = letters.append(words.get(end - 1)).toString();
                String phrase = lookUp(run);
                if (phrase == null && start <= name.ownStart()) {
                    phrase = lookUp(ANCHOR + run);
                }
                if (phrase != null && end >= name.ownStart()) {
                    found.add(new NameMatch(strength, phrase, start, end));
                }
            }
        }
        return found;
    }

    private @Nullable String lookUp(String letters) {
        String phrase = byLetters.get(letters);
        return phrase != null ? phrase : byLetters.get(NameSplitter.singular(letters));
    }

    Stream<String> words() {
        return byLetters.values().stream().flatMap(SPACES::splitAsStream);
    }
}
