package io.cairn.catalog.search;

import java.util.ArrayList;
import java.util.List;

/** The ways in which a typed word may differ from the one it is meant to find. */
final class Spelling {
    private static final int SHORTEST_INFLECTED = 2;
    private static final int SHORTEST_MISTYPED = 4;
    private static final int LONGEST_MISTYPED = 100;
    private static final List<String> HISSING_ENDINGS = List.of("s", "x", "z", "ch", "sh");

    private Spelling() {}

    /** The regular English plurals and singulars that a word could have. A wrong guess simply finds nothing. */
    static List<String> otherNumbers(String word) {
        if (word.length() < SHORTEST_INFLECTED) {
            return List.of();
        }
        List<String> forms = new ArrayList<>();
        swapEnding(word, "y", "ies", forms);
        swapEnding(word, "ies", "y", forms);
        for (String ending : HISSING_ENDINGS) {
            swapEnding(word, ending, ending + "es", forms);
            swapEnding(word, ending + "es", ending, forms);
        }
        if (!word.endsWith("s")) {
            forms.add(word + "s");
        } else if (!word.endsWith("ss") && word.length() > SHORTEST_INFLECTED) {
            swapEnding(word, "s", "", forms);
        }
        return forms;
    }

    private static void swapEnding(String word, String ending, String replacement, List<String> forms) {
        if (word.length() > ending.length() && word.endsWith(ending)) {
            forms.add(word.substring(0, word.length() - ending.length()) + replacement);
        }
    }

    /** A short word or a number is one typo away from too many others. */
    static boolean mayHoldTypo(String word) {
        return word.length() >= SHORTEST_MISTYPED
                && word.length() <= LONGEST_MISTYPED
                && !word.chars().allMatch(Character::isDigit);
    }

    /** Whether at most one character is added, dropped, replaced or swapped with its neighbour. */
    static boolean withinOneTypo(String left, String right) {
        int shorter = Math.min(left.length(), right.length());
        int head = 0;
        while (head < shorter && left.charAt(head) == right.charAt(head)) {
            head++;
        }
        int leftEnd = left.length();
        int rightEnd = right.length();
        while (leftEnd > head && rightEnd > head && left.charAt(leftEnd - 1) == right.charAt(rightEnd - 1)) {
            leftEnd--;
            rightEnd--;
        }
        if (leftEnd - head == 2 && rightEnd - head == 2) {
            return left.charAt(head) == right.charAt(head + 1) && left.charAt(head + 1) == right.charAt(head);
        }
        return leftEnd - head <= 1 && rightEnd - head <= 1;
    }
}
