package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;

/** Finds the end of quoted text, and takes the quotes off. */
final class Quotes {
    static final int UNCLOSED = -1;

    private Quotes() {}

    /** The offset after the closing quote. A doubled quote does not close. */
    static int end(String source, int open, char quote, boolean backslashEscapes) {
        int index = open + 1;
        while (index < source.length()) {
            char character = source.charAt(index++);
            if (character == '\\' && backslashEscapes) {
                index++;
            } else if (character == quote) {
                if (index == source.length() || source.charAt(index) != quote) {
                    return index;
                }
                index++;
            }
        }
        return UNCLOSED;
    }

    /** The offset after the next occurrence of a closing mark. */
    static int end(String source, int from, String mark) {
        int found = source.indexOf(mark, from);
        return found < 0 ? UNCLOSED : found + mark.length();
    }

    static String nameOf(String quoted) {
        String quote = quoted.substring(quoted.length() - 1);
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    static String valueOf(String literal, Dialect dialect) {
        if (literal.charAt(0) == '$') {
            int tag = literal.indexOf('$', 1) + 1;
            return literal.substring(tag, literal.length() - tag);
        }
        char quote = literal.charAt(literal.length() - 1);
        int open = literal.indexOf(quote);
        boolean escapes = escapes(literal.substring(0, open), dialect);
        int width = isTriple(literal, open, dialect) ? 3 : 1;
        StringBuilder value = new StringBuilder(literal.length());
        int index = open + width;
        while (index < literal.length() - width) {
            char character = literal.charAt(index++);
            if (character == '\\' && escapes) {
                character = unescape(literal.charAt(index++));
            } else if (character == quote && width == 1) {
                index++;
            }
            value.append(character);
        }
        return value.toString();
    }

    /** Whether a backslash escapes in a string that has this prefix. */
    static boolean escapes(String prefix, Dialect dialect) {
        boolean raw = prefix.length() <= 2 && (prefix.indexOf('r') >= 0 || prefix.indexOf('R') >= 0);
        return prefix.equalsIgnoreCase("E") || (Feature.BACKSLASH_ESCAPES.in(dialect) && !raw);
    }

    static boolean isTriple(String source, int open, Dialect dialect) {
        return dialect == Dialect.BIGQUERY && (source.startsWith("'''", open) || source.startsWith("\"\"\"", open));
    }

    private static char unescape(char escaped) {
        return switch (escaped) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> escaped;
        };
    }
}
