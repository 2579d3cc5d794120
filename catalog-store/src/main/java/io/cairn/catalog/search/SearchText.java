package io.cairn.catalog.search;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * What a user typed, taken apart. Any text can be read: an open quote closes at the end, an unknown key is ordinary
 * text, and a filter without a value is left out.
 *
 * @param name the text without its filters, which may be some asset's exact name
 */
record SearchText(String name, List<Phrase> phrases, Map<Filter, List<String>> filters) {
    // These bound the cost of a query.
    private static final int MAX_WORDS = 32;
    private static final int MAX_VALUES_PER_FILTER = 100;

    private static final Set<String> FILLERS =
            Set.of("a", "an", "and", "by", "for", "from", "in", "of", "on", "or", "per", "the", "to", "with");

    static SearchText parse(String text) {
        List<String> tokens = new ArrayList<>();
        Map<Filter, List<String>> filters = new EnumMap<>(Filter.class);
        for (String token : splitOutsideQuotes(text, SearchText::isSpace)) {
            Optional<Filter> filter = Filter.startingOff(token);
            if (filter.isPresent()) {
                addValue(filters, filter.get(), unquote(token.substring(token.indexOf(':') + 1)));
            } else if (!token.isEmpty()) {
                tokens.add(token);
            }
        }
        return new SearchText(String.join(" ", tokens), phrasesOf(withoutFillers(tokens)), filters);
    }

    /** The ways to read {@link #name} as a path: cut at its dots, and as one name that holds them. */
    List<List<String>> paths() {
        List<String> parts = partsOf(name);
        return parts.equals(List.of(name)) ? List.of(parts) : List.of(parts, List.of(name));
    }

    static List<String> partsOf(String qualifiedName) {
        return splitOutsideQuotes(qualifiedName, character -> character == '.').stream()
                .map(SearchText::unquote)
                .toList();
    }

    private static void addValue(Map<Filter, List<String>> filters, Filter filter, String value) {
        if (!value.isEmpty()) {
            List<String> values = filters.computeIfAbsent(filter, unused -> new ArrayList<>());
            if (values.size() < MAX_VALUES_PER_FILTER) {
                values.add(value);
            }
        }
    }

    /** The last token always stays: it may be the start of a longer word. */
    private static List<String> withoutFillers(List<String> tokens) {
        List<String> kept = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (index == tokens.size() - 1 || !FILLERS.contains(Words.fold(tokens.get(index)))) {
                kept.add(tokens.get(index));
            }
        }
        return kept;
    }

    private static List<Phrase> phrasesOf(List<String> tokens) {
        List<Phrase> phrases = new ArrayList<>();
        int room = MAX_WORDS;
        for (String token : tokens) {
            List<List<String>> parts = new ArrayList<>();
            for (String part : partsOf(token)) {
                List<String> words = Words.of(part);
                if (!words.isEmpty() && room > 0) {
                    parts.add(words.subList(0, Math.min(words.size(), room)));
                    room -= words.size();
                }
            }
            if (!parts.isEmpty()) {
                if (tokens.size() == 1 && token.endsWith(".")) {
                    parts.add(List.of());
                }
                phrases.add(new Phrase(parts));
            }
        }
        return phrases;
    }

    private static List<String> splitOutsideQuotes(String text, IntPredicate separator) {
        List<String> pieces = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '"') {
                quoted = !quoted;
            } else if (!quoted && separator.test(character)) {
                pieces.add(text.substring(start, index));
                start = index + 1;
            }
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    private static String unquote(String text) {
        if (!text.startsWith("\"")) {
            return text;
        }
        int end = text.length() > 1 && text.endsWith("\"") ? text.length() - 1 : text.length();
        return text.substring(1, end).replace("\"\"", "\"");
    }

    private static boolean isSpace(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
