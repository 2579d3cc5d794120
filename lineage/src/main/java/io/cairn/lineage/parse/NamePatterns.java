package io.cairn.lineage.parse;

import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Patterns that pick columns by name. */
final class NamePatterns {
    private static final int MAX_STEPS = 100_000;

    private NamePatterns() {}

    static Predicate<String> like(String pattern) {
        StringBuilder regular = new StringBuilder("(?is)^");
        for (int index = 0; index < pattern.length(); index++) {
            char character = pattern.charAt(index);
            regular.append(character == '%' ? ".*" : character == '_' ? "." : Pattern.quote(String.valueOf(character)));
        }
        return regular(regular + "$");
    }

    static Predicate<String> regular(String pattern) {
        try {
            Pattern compiled = Pattern.compile(pattern);
            return name -> compiled.matcher(new Metered(name)).find();
        } catch (PatternSyntaxException invalid) {
            throw new Unreadable();
        }
    }

    /** Text that can be read only so often, which stops a pattern that backtracks without end. */
    private static final class Metered implements CharSequence {
        private final String text;
        private int steps;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MAX_STEPS) {
                throw new Unreadable(Problem.TOO_COMPLEX);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
