package io.cairn.core;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A qualified name, held as exact parts. In text, parts are joined by dots, and a part with characters outside
 * letters, digits, {@code _} and {@code -} is in double quotes, with {@code "} doubled.
 */
public record Fqn(List<String> parts) {
    public Fqn {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("A name needs at least one part");
        }
    }

    public static Fqn of(String... parts) {
        return new Fqn(List.of(parts));
    }

    /**
     * Reads the text form. Quotes may be left off a part that holds no dot and does not start with a quote.
     *
     * @throws CairnException if a quote is left open or a part is missing
     */
    public static Fqn parse(String text) {
        List<String> parts = new ArrayList<>();
        int position = 0;
        while (position <= text.length()) {
            int end = text.startsWith("\"", position)
                    ? readQuoted(text, position, parts)
                    : readBare(text, position, parts);
            position = end + 1;
        }
        return new Fqn(parts);
    }

    private static int readBare(String text, int start, List<String> parts) {
        int dot = text.indexOf('.', start);
        int end = dot < 0 ? text.length() : dot;
        if (end == start) {
            throw invalid(text, "part " + (parts.size() + 1) + " is empty");
        }
        parts.add(text.substring(start, end));
        return end;
    }

    private static int readQuoted(String text, int start, List<String> parts) {
        int close = text.indexOf('"', start + 1);
        while (close >= 0 && text.startsWith("\"\"", close)) {
            close = text.indexOf('"', close + 2);
        }
        if (close < 0) {
            throw invalid(text, "a quote is never closed");
        }
        if (close + 1 < text.length() && text.charAt(close + 1) != '.') {
            throw invalid(text, "a dot must follow a closing quote");
        }
        parts.add(text.substring(start + 1, close).replace("\"\"", "\""));
        return close + 1;
    }

    private static CairnException invalid(String text, String cause) {
        return new CairnException(ErrorCode.INVALID_NAME, "'" + text + "' is not a valid name: " + cause + ".");
    }

    /** One part as it is written in the text form. */
    public static String quote(String part) {
        boolean plain = !part.isEmpty();
        for (int index = 0; plain && index < part.length(); ) {
            int character = part.codePointAt(index);
            plain = Character.isLetterOrDigit(character) || character == '_' || character == '-';
            index += Character.charCount(character);
        }
        return plain ? part : '"' + part.replace("\"", "\"\"") + '"';
    }

    /** The text form of any list of parts; empty for none. */
    public static String format(List<String> parts) {
        StringJoiner text = new StringJoiner(".");
        for (String part : parts) {
            text.add(quote(part));
        }
        return text.toString();
    }

    /** The last part. */
    public String name() {
        return parts.get(parts.size() - 1);
    }

    public Fqn child(String name) {
        return resolve(List.of(name));
    }

    /** This name followed by more parts. */
    public Fqn resolve(List<String> path) {
        List<String> longer = new ArrayList<>(parts);
        longer.addAll(path);
        return new Fqn(longer);
    }

    @Override
    public String toString() {
        return format(parts);
    }
}
