package io.cairn.pipelines.format;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the valid word that a slip was meant to be. */
public final class Nearest {
    private static final int MOST_LISTED = 24;

    private Nearest() {}

    public static Optional<String> of(String typed, Collection<String> words) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.max(2, typed.length() / 3));
        ToIntFunction<String> away = word -> distance.apply(plain(typed), plain(word));
        return words.stream().filter(word -> away.applyAsInt(word) >= 0).min(Comparator.comparingInt(away));
    }

    /** A sentence with the nearest word, or else with the choice. */
    public static String advice(String typed, Collection<String> words) {
        return of(typed, words)
                .map(word -> "Did you mean '" + word + "'?")
                .orElseGet(
                        () -> "Use one of: " + words.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                                + (words.size() > MOST_LISTED ? " and others." : "."));
    }

    private static String plain(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
    }
}
