package io.cairn.catalog.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Cuts names and prose into words: at punctuation, at a change of case, between letters and digits, and around each
 * Chinese, Japanese or Korean character. The index, the query and the highlighter all cut this way.
 */
final class Words {
    /** No script before this code point is written without spaces and cut by character. */
    private static final int FIRST_EAST_ASIAN = 0x2E80;

    private enum Shape {
        SEPARATOR,
        UPPER,
        LOWER,
        DIGIT,
        EAST_ASIAN,
        MARK
    }

    private Words() {}

    static List<String> of(String text) {
        List<Word> located = locate(text);
        List<String> words = new ArrayList<>(located.size());
        for (Word word : located) {
            words.add(word.text());
        }
        return words;
    }

    /** The words run together, which is the same for {@code customerOrders} and {@code CUSTOMER_ORDERS}. */
    static String joined(String text) {
        return String.join("", of(text));
    }

    static List<Word> locate(String text) {
        List<Word> words = new ArrayList<>();
        Shape previous = Shape.SEPARATOR;
        int start = 0;
        for (int index = 0; index <= text.length(); ) {
            int character = index < text.length() ? text.codePointAt(index) : ' ';
            int next = index + Character.charCount(character);
            Shape shape = shapeOf(character);
            if (shape != Shape.MARK) {
                if (!continuesWord(previous, shape, text, next)) {
                    if (previous != Shape.SEPARATOR) {
                        words.add(new Word(fold(text.substring(start, index)), start, index));
                    }
                    start = index;
                }
                previous = shape;
            }
            index = next;
        }
        return words;
    }

    private static boolean continuesWord(Shape previous, Shape shape, String text, int next) {
        return switch (shape) {
            case LOWER -> previous == Shape.LOWER || previous == Shape.UPPER;
            case UPPER -> previous == Shape.UPPER && !lowerCaseWordFollows(text, next);
            case DIGIT -> previous == Shape.DIGIT;
            default -> false;
        };
    }

    /** True after the S of {@code HTTPServer}, but not after the D of {@code userIDs}. */
    private static boolean lowerCaseWordFollows(String text, int index) {
        return isLowerCaseAt(text, index) && (text.charAt(index) != 's' || isLowerCaseAt(text, index + 1));
    }

    private static boolean isLowerCaseAt(String text, int index) {
        return index < text.length() && Character.isLowerCase(text.codePointAt(index));
    }

    private static Shape shapeOf(int character) {
        if (character >= 'a' && character <= 'z') {
            return Shape.LOWER;
        }
        if (character == '_' || character == ' ') {
            return Shape.SEPARATOR;
        }
        return switch (Character.getType(character)) {
            case Character.UPPERCASE_LETTER, Character.TITLECASE_LETTER -> Shape.UPPER;
            case Character.LOWERCASE_LETTER -> Shape.LOWER;
            case Character.DECIMAL_DIGIT_NUMBER -> Shape.DIGIT;
            case Character.OTHER_LETTER, Character.MODIFIER_LETTER, Character.LETTER_NUMBER ->
                character >= FIRST_EAST_ASIAN && !isArabicForm(character) ? Shape.EAST_ASIAN : Shape.LOWER;
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> Shape.MARK;
            default -> Shape.SEPARATOR;
        };
    }

    private static boolean isArabicForm(int character) {
        return character >= 0xFB50 && character <= 0xFEFF;
    }

    private static boolean isAccent(char character) {
        return character >= 0x0300 && character <= 0x036F;
    }

    /** Drops case, accents and differences of width. */
    static String fold(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > 0x7F) {
                return foldBeyondAscii(text);
            }
        }
        return text.toLowerCase(Locale.ROOT);
    }

    private static String foldBeyondAscii(String text) {
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        StringBuilder folded = new StringBuilder(decomposed.length());
        for (int index = 0; index < decomposed.length(); index++) {
            char character = decomposed.charAt(index);
            switch (character) {
                case 'ß' -> folded.append("ss");
                case 'æ' -> folded.append("ae");
                case 'œ' -> folded.append("oe");
                case 'ø' -> folded.append('o');
                case 'đ' -> folded.append('d');
                case 'ł' -> folded.append('l');
                case 'ı' -> folded.append('i');
                case 'ς' -> folded.append('σ');
                default -> {
                    if (!isAccent(character)) {
                        folded.append(character);
                    }
                }
            }
        }
        return folded.toString();
    }
}
