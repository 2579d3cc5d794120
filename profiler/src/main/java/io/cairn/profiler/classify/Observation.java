package io.cairn.profiler.classify;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A column's type and values, made ready for the rules.
 *
 * @param values distinct, trimmed and cut, without blanks and stand-ins for null
 */
record Observation(TypeFamily type, boolean foreignKey, List<String> values) {
    private static final int MAX_VALUES = 500;
    private static final int MAX_LENGTH = 1000;
    private static final Set<String> PLACEHOLDERS =
            Set.of("", "-", "--", "?", "n/a", "na", "none", "null", "nil", "unknown", "tbd", "\\n", "[]", "{}");
    private static final Set<String> FLAGS = Set.of("0", "1", "t", "f", "y", "n", "true", "false", "yes", "no");

    static Observation of(ColumnSample column) {
        List<String> values = column.values().stream()
                .map(value ->
                        value.substring(0, Math.min(value.length(), MAX_LENGTH)).strip())
                .filter(value -> !PLACEHOLDERS.contains(value.toLowerCase(Locale.ROOT)))
                .distinct()
                .limit(MAX_VALUES)
                .toList();
        return new Observation(TypeFamily.of(column.type()), column.foreignKey(), values);
    }

    boolean isFlag() {
        return values.stream().allMatch(value -> FLAGS.contains(value.toLowerCase(Locale.ROOT)));
    }

    boolean isNumericKey() {
        return foreignKey && type == TypeFamily.NUMBER;
    }

    @Override
    public String toString() {
        return values.size() + " values of " + type;
    }
}
