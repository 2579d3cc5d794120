package io.cairn.profiler.classify;

import java.util.regex.Pattern;

/** Knows a street address by a house number beside a word for a street, in the order that its language puts them. */
final class StreetAddresses {
    private static final String NUMBER = "\\d{1,6}[a-z]?(?:[-/]\\d{1,5})?";
    private static final String WORD = "(?:[\\p{L}'.-]{1,30}|\\d{1,3}(?:st|nd|rd|th|[a-z])?\\.?)";
    private static final String UNITS =
            "(?:[kmgt]b|[cm]m|ml|kg|oz|lbs?|inch|x|pack|pcs|years?|days?|hours?|wheel|speed)";
    private static final String TYPE_AFTER =
            "(?:street|st|road|rd|avenue|ave?|boulevard|blvd|lane|ln|drive|dr|way|court|"
                    + "ct|place|pl|parkway|pkwy|highway|hwy|circle|cir|terrace|ter|square|sq|trail|loop|manor|close|crescent|"
                    + "gardens|grove|mews|row|walk|alley|plaza|pike|turnpike|route|crossing|heights|hill|ridge|park|path|pass|"
                    + "point|junction|center|quay|parade|circus|broadway|expressway|freeway|cove|creek|bend|view|valley|marg)s?";
    private static final String TYPE_BEFORE = "(?:rue|avenue|av|avda|avenida|boulevard|bd|chemin|allee|impasse|place|"
            + "quai|route|chaussee|calle|c/|carrer|carrera|paseo|plaza|camino|via|viale|piazza|corso|strada|rua|"
            + "praca|travessa|alameda|rodovia|estrada|ul|ulica|aleja|jalan|jl)";
    private static final String TYPE_JOINED = "(?:strasse|str|weg|platz|allee|gasse|damm|ring|ufer|straat|laan|plein|"
            + "gracht|kade|gatan|gata|gate|gade|vagen|veien|vej|katu|tie|utca|caddesi|sokak)";
    private static final Pattern ADDRESS = Pattern.compile(String.join(
            "|",
            "(?:^|, ?|\\n)" + NUMBER + ",? +(?!" + UNITS + "\\b)(?:" + WORD + " +){1,4}" + TYPE_AFTER + "\\b",
            "^" + NUMBER + "(?: bis)?,? +" + TYPE_BEFORE + "[. ]+\\p{L}",
            "^" + TYPE_BEFORE + "[. ]+(?:" + WORD + ",? +){1,6}(?:n[o°º]?\\.? ?)?" + NUMBER + "\\b",
            "^(?:" + WORD + " ){0,3}[\\p{L}-]{3,40}[ -]?" + TYPE_JOINED + "\\.? ?" + NUMBER + "\\b",
            "^(?:p\\.? ?o\\.? box|postfach|apartado) \\d"));
    private static final int MAX_LENGTH = 200;

    private StreetAddresses() {}

    static boolean isAddress(String value) {
        return value.length() <= MAX_LENGTH
                && value.chars().anyMatch(Character::isDigit)
                && ADDRESS.matcher(WordLists.fold(value)).find();
    }
}
