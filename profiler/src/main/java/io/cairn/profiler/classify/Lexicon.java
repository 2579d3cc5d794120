package io.cairn.profiler.classify;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * People's names, and the places and common words that they are mistaken for, folded to lower case. Most come from the
 * data files of Datafaker, whose code is not used. They load when the first value that may be a name is met.
 */
final class Lexicon {
    private static final List<String> LOCALES = List.of(
            "en/name", "en-AU", "en-GB", "en-IN", "en-IE", "en-NG", "en-PAK", "en-US", "en-ZA", "cs", "da-DK", "de",
            "es", "es-MX", "fi-FI", "fr", "hr", "hu", "id", "it", "nb-NO", "pl", "pt", "pt-BR", "sv", "tr", "vi");

    static final Set<String> GIVEN_NAMES = new HashSet<>(WordLists.read("given-names.txt"));
    static final Set<String> FAMILY_NAMES = new HashSet<>(WordLists.read("family-names.txt"));
    static final Set<String> PLACES = new HashSet<>(WordLists.read("places.txt"));
    static final Set<String> COMMON_WORDS = new HashSet<>(WordLists.read("common-words.txt"));

    /** Words that make a phrase the name of a firm, a place or a work. */
    static final Set<String> IMPERSONAL_WORDS = WordLists.read("impersonal-words.txt");

    static {
        for (String locale : LOCALES) {
            String file = WordLists.text("/" + locale + ".yml");
            collect(file, "\\w*first_name\\w*", GIVEN_NAMES);
            collect(file, "\\w*last_name\\w*", FAMILY_NAMES);
            collect(file, "state|county|province", PLACES);
        }
        collect(WordLists.text("/en/address.yml"), "state|country", PLACES);
        collect(WordLists.text("/en/nation.yml"), "capital_city|language|nationality", PLACES);
        for (String zone : ZoneId.getAvailableZoneIds()) {
            PLACES.add(WordLists.fold(zone.substring(zone.lastIndexOf('/') + 1).replace('_', ' ')));
        }
        Map.of(
                        "words", "\\w+",
                        "adjective", "positive|negative",
                        "verbs", "base|ing_form",
                        "animal", "name",
                        "color", "name",
                        "food", "ingredients|fruits|vegetables|spices",
                        "vehicle", "makes")
                .forEach((file, keys) -> collect(WordLists.text("/en/" + file + ".yml"), keys, COMMON_WORDS));
    }

    private Lexicon() {}

    /** Parses only the lists under the wanted keys, which are a small part of most files. */
    private static void collect(String file, String keys, Set<String> into) {
        Matcher key =
                Pattern.compile("^ {6}(?:" + keys + "):", Pattern.MULTILINE).matcher(file);
        Matcher nextKey = Pattern.compile("^ {0,6}\\w+:", Pattern.MULTILINE).matcher(file);
        Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));
        while (key.find()) {
            int end = nextKey.find(key.end()) ? nextKey.start() : file.length();
            Object block = yaml.load(file.substring(key.end(), end));
            if (block instanceof List<?> entries) {
                entries.forEach(entry -> into.add(WordLists.fold(String.valueOf(entry))));
            }
        }
    }
}
