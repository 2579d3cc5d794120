package io.cairn.profiler.statistics;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One row of a profile query. Everything is text, so that no figure passes through a type that is too small for it.
 *
 * @param column the column's position in the query
 * @param value one of the column's values, for the parts that have one
 */
record Figure(int column, Part part, @Nullable String value, List<@Nullable String> numbers) {
    static final int NUMBERS = 3;
    static final int MAX_TEXT = 256;
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9.]+");

    /** What a row tells, and so what its numbers mean. */
    enum Part {
        /** The number of rows read. */
        ROWS,
        /** A frequency, and how many values have it. */
        FREQUENCY,
        MIN,
        MAX,
        /** How often the value occurs. */
        FREQUENT,
        /** How many values come before the value, and how many up to and including it. */
        RANK,
        /** The least, greatest and mean measure: a number itself, a date's seconds, or a text's length. */
        RANGE,
        /** A bucket's position, how many values it has, and the sum of their squared distances from the mean. */
        BUCKET
    }

    static Figure of(List<@Nullable String> row) {
        return new Figure(
                Integer.parseInt(requireNonNull(row.get(0))),
                Part.valueOf(requireNonNull(row.get(1))),
                shown(row.get(2)),
                row.subList(3, row.size()));
    }

    /** A value as a profile holds it: cut unless it is a number, and without NUL, which some stores refuse. */
    static @Nullable String shown(@Nullable String text) {
        return text == null || DECIMAL.matcher(text).matches()
                ? text
                : cut(text, MAX_TEXT).replace('\0', '\uFFFD');
    }

    static String cut(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters));
    }

    String text() {
        return requireNonNull(value);
    }

    BigDecimal number(int position) {
        return new BigDecimal(requireNonNull(numbers.get(position)));
    }

    long count(int position) {
        return number(position).longValue();
    }
}
