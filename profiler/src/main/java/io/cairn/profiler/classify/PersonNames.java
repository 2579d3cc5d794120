package io.cairn.profiler.classify;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells people's names from other short phrases, in any case. */
final class PersonNames {
    private static final Pattern LETTERS = Pattern.compile("\\p{L}[\\p{L}\\p{M}'’.,/&; -]{0,250}");
    private static final Pattern HANDLE = Pattern.compile("([a-z]{2,20})[._]([a-z]{4,20})\\d{0,4}");
    private static final Pattern WORD_BREAK = Pattern.compile("[\\s.,]+");
    private static final Pattern LIST_BREAK = Pattern.compile("\\s*[,/;&]\\s*");
    private static final Pattern FAMILY_ENDING = Pattern.compile("(?:mc|o')\\p{L}{3,}|\\p{L}{2,}(?:sson|nsen|rsen|ski|"
            + "ska|sky|wicz|vich|vic|czyk|enko|chuk|escu|poulos|akis|idis|shvili|oglu|mann|meier|meyer|stein|berger|"
            + "elli|etti|ucci|otti|inen|nson|rson|moto|mura|kawa|shita|swamy|murthy|krishnan|[eo]va?|off)");
    private static final Set<String> TITLES =
            Set.of("mr", "mrs", "ms", "miss", "dr", "prof", "sir", "jr", "sr", "ii", "iii", "iv", "phd", "md");
    private static final Set<String> PARTICLES = Set.of(
            "de", "del", "della", "da", "das", "do", "dos", "di", "du", "la", "le", "van", "von", "der", "den", "bin",
            "al");
    private static final int MAX_WORDS = 4;

    private PersonNames() {}

    /** A given name and a family name in either order, or a list that starts with such a name. */
    static boolean isFullName(String value) {
        return LETTERS.matcher(value).matches()
                && (value.contains(" ") || value.contains(","))
                && (isOneFullName(value)
                        || LIST_BREAK.splitAsStream(value).limit(1).anyMatch(PersonNames::isOneFullName));
    }

    /** A login such as {@code ada.lovelace}. */
    static boolean isNameHandle(String value) {
        Matcher handle = HANDLE.matcher(value);
        return handle.matches() && isGiven(handle.group(1)) && areNames(handle.group(1), handle.group(2));
    }

    private static boolean isOneFullName(String value) {
        List<String> words = words(value);
        if (words.size() < 2 || words.size() > MAX_WORDS || isPlace(words) || hasImpersonalWord(words)) {
            return false;
        }
        List<String> whole = words.stream().filter(word -> word.length() > 1).toList();
        if (whole.size() < 2) {
            return value.contains(".") && whole.stream().anyMatch(word -> isKnown(word) && !isCommon(word));
        }
        String first = whole.get(0);
        String last = whole.get(whole.size() - 1);
        return areNames(first, last) || (isFamily(first) && isGiven(whole.get(1)) && !isCommon(whole.get(1)));
    }

    /** Both are known and one is no common word; or one is known and neither is a common word. */
    private static boolean areNames(String given, String family) {
        if (isGiven(given) && isFamily(family)) {
            return !isCommon(given) || !isCommon(family);
        }
        return (isGiven(given) || isFamily(family)) && !isCommon(given) && !isCommon(family);
    }

    static boolean isGivenName(String value) {
        return isSingle(value, PersonNames::isGiven);
    }

    /** Given names count too, since many serve as both and no list of family names is near complete. */
    static boolean isFamilyName(String value) {
        return isSingle(value, PersonNames::isKnown);
    }

    private static boolean isSingle(String value, Predicate<String> known) {
        if (!LETTERS.matcher(value).matches()) {
            return false;
        }
        List<String> words = words(value);
        return words.size() == 1 && words.get(0).length() > 2 && known.test(words.get(0));
    }

    /** Whether a value reads as a place, a firm or plain words, even if people bear it as a name too. */
    static boolean isPlaceOrThing(String value) {
        List<String> words = words(value);
        return isPlace(words)
                || hasImpersonalWord(words)
                || (!words.isEmpty() && words.stream().allMatch(PersonNames::isCommon));
    }

    private static List<String> words(String value) {
        return WORD_BREAK
                .splitAsStream(WordLists.fold(value))
                .filter(word -> !word.isEmpty() && !TITLES.contains(word) && !PARTICLES.contains(word))
                .toList();
    }

    private static boolean isKnown(String word) {
        return isFamily(word) || isGiven(word);
    }

    private static boolean isGiven(String word) {
        return Lexicon.GIVEN_NAMES.contains(beforeHyphen(word));
    }

    private static boolean isFamily(String word) {
        return Lexicon.FAMILY_NAMES.contains(beforeHyphen(word))
                || FAMILY_ENDING.matcher(word).matches();
    }

    private static String beforeHyphen(String word) {
        int hyphen = word.indexOf('-');
        return hyphen > 2 ? word.substring(0, hyphen) : word;
    }

    private static boolean isCommon(String word) {
        return Lexicon.COMMON_WORDS.contains(word) || Lexicon.COMMON_WORDS.contains(NameSplitter.singular(word));
    }

    private static boolean isPlace(List<String> words) {
        return Lexicon.PLACES.contains(String.join(" ", words));
    }

    private static boolean hasImpersonalWord(List<String> words) {
        return words.stream()
                .anyMatch(word -> word.endsWith("'s")
                        || Lexicon.IMPERSONAL_WORDS.contains(word)
                        || Lexicon.IMPERSONAL_WORDS.contains(NameSplitter.singular(word)));
    }
}
