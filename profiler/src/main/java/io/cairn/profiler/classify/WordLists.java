package io.cairn.profiler.classify;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the lists that ship with the classifier, and spells words as those lists do. */
final class WordLists {
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern SEPARATOR = Pattern.compile("\\s+");

    private WordLists() {}

    /** A list's entries are parted by white space; {@code _} is a space within one, and {@code #} starts a comment. */
    static Set<String> read(String resource) {
        return text(resource)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .flatMap(SEPARATOR::splitAsStream)
                .filter(word -> !word.isEmpty())
                .map(word -> word.replace('_', ' '))
                .collect(Collectors.toUnmodifiableSet());
    }

    static String text(String resource) {
        try (InputStream stream = requireNonNull(WordLists.class.getResourceAsStream(resource), resource)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String fold(String text) {
        return withoutAccents(text).toLowerCase(Locale.ROOT);
    }

    static String withoutAccents(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                String bare = MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
                        .replaceAll("");
                return bare.replace("ß", "ss")
                        .replace('ø', 'o')
                        .replace('ł', 'l')
                        .replace('’', '\'');
            }
        }
        return text;
    }
}
