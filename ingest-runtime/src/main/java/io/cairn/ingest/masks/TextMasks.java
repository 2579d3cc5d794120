package io.cairn.ingest.masks;

import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Masks that keep part of a text's form. Lengths count code points. */
final class TextMasks {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    private static final Pattern NOT_DIGITS = Pattern.compile("\\P{Nd}+");
    private static final int SHOWN_DIGITS = 4;

    private TextMasks() {}

    static String stars(String text) {
        return "*".repeat(length(text));
    }

    static String partial(String text, int ends) {
        return length(text) <= 2 * ends ? stars(text) : keep(text, ends, ends);
    }

    static String firstLetter(String text) {
        return text.isEmpty() ? text : keep(text, 1, 0);
    }

    static String email(String text) {
        int at = text.lastIndexOf('@');
        return at < 0 ? partial(text, 2) : partial(text.substring(0, at), 1) + text.substring(at);
    }

    static String phone(String text) {
        String digits = digits(text);
        return length(digits) < 10
                ? stars(digits.isEmpty() ? text : digits)
                : digits.substring(0, digits.offsetByCodePoints(0, 3)) + "-***-****";
    }

    static String creditCard(String text) {
        String digits = digits(text);
        return length(digits) < 12 ? stars(digits.isEmpty() ? text : digits) : keep(digits, 0, SHOWN_DIGITS);
    }

    static String socialSecurityNumber(String text) {
        String digits = digits(text);
        return length(digits) != 9
                ? stars(digits.isEmpty() ? text : digits)
                : "***-**-" + digits.substring(digits.offsetByCodePoints(0, 5));
    }

    static UnaryOperator<String> random(Random random) {
        return text -> {
            StringBuilder masked = new StringBuilder();
            random.ints(length(text), 0, LETTERS.length()).forEach(index -> masked.append(LETTERS.charAt(index)));
            return masked.toString();
        };
    }

    private static String keep(String text, int first, int last) {
        return text.substring(0, text.offsetByCodePoints(0, first))
                + "*".repeat(length(text) - first - last)
                + text.substring(text.offsetByCodePoints(text.length(), -last));
    }

    private static String digits(String text) {
        return NOT_DIGITS.matcher(text).replaceAll("");
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
