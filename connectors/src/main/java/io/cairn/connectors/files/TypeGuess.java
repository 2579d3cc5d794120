package io.cairn.connectors.files;

import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The narrowest type that keeps every value of a column. In doubt it is text: 007, +44 and 1,5 are not numbers. */
final class TypeGuess {
    /** A fraction gets as many whole digits as a 64-bit integer has, so that such a column can widen to it. */
    private static final int WHOLE_DIGITS = 19;

    private static final String CLOCK = "(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.(\\d{1,9}))?)?";
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)(?:\\.(\\d++))?([eE][+-]?\\d{1,4})?");
    private static final Pattern TIME = Pattern.compile("(?=.{8})" + CLOCK);
    private static final Pattern DATE = Pattern.compile(
            "(?!0000)\\d{4}-\\d\\d-\\d\\d(?:[T ]" + CLOCK + "(Z|[+-](?:0\\d|1[0-7])(?::?[0-5]\\d)?)?)?");
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity", "inf", "-inf");
    private static final LogicalType DOUBLE = LogicalType.of(Kind.FLOAT64);

    /** DECIMAL stands for every finite number, and FLOAT64 for the others. */
    private final Set<Kind> seen = EnumSet.noneOf(Kind.class);

    private int wholeDigits;
    private int fractionDigits;
    private boolean fitsLong = true;
    private boolean fitsDouble = true;
    private boolean exponent;

    void add(String text, Cells.Shape shape) {
        if (shape == Cells.Shape.NESTED) {
            seen.add(Kind.JSON);
        } else if (!seen.contains(Kind.STRING) && !(text.isEmpty() && shape == Cells.Shape.UNTYPED)) {
            seen.add(kindOf(text, shape));
        }
    }

    private Kind kindOf(String text, Cells.Shape shape) {
        if (shape != Cells.Shape.STRING) {
            Matcher number = NUMBER.matcher(text);
            // Codes such as 12E3 look like numbers.
            if (number.matches()
                    && !(shape == Cells.Shape.UNTYPED && number.group(3) != null && text.matches("-?\\d+[eE]\\d+"))) {
                addNumber(text, number);
                return Kind.DECIMAL;
            }
            if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
                return Kind.BOOLEAN;
            }
            if (NOT_FINITE.contains(text)) {
                return Kind.FLOAT64;
            }
        }
        Matcher date = DATE.matcher(text);
        if (date.matches() && isRealDay(text)) {
            return temporal(
                    date, date.group(2) != null ? Kind.TIMESTAMP_TZ : text.length() > 10 ? Kind.TIMESTAMP : Kind.DATE);
        }
        Matcher time = TIME.matcher(text);
        return time.matches() ? temporal(time, Kind.TIME) : Kind.STRING;
    }

    private void addNumber(String text, Matcher number) {
        int whole = number.end(1) - number.start(1);
        int fraction = number.end(2) - number.start(2);
        boolean hasExponent = number.start(3) >= 0;
        wholeDigits = Math.max(wholeDigits, whole);
        fractionDigits = Math.max(fractionDigits, fraction);
        exponent |= hasExponent;
        fitsLong = fitsLong && (whole < WHOLE_DIGITS || fits(text, LogicalType.of(Kind.INT64)));
        // A double keeps any 15 digits.
        fitsDouble = fitsDouble && ((whole + fraction <= 15 && !hasExponent) || fits(text, DOUBLE));
    }

    private Kind temporal(Matcher parts, Kind kind) {
        if (parts.end(1) - parts.start(1) > Storage.MICROSECOND_DIGITS) {
            fractionDigits = Math.max(
                    fractionDigits, parts.group(1).replaceFirst("0+$", "").length());
        }
        return kind;
    }

    private static boolean isRealDay(String date) {
        int month = Integer.parseInt(date, 5, 7, 10);
        return month >= 1
                && month <= 12
                && YearMonth.of(Integer.parseInt(date, 0, 4, 10), month).isValidDay(Integer.parseInt(date, 8, 10, 10));
    }

    private static boolean fits(String text, LogicalType type) {
        try {
            Values.convert(text, type);
            return true;
        } catch (ValueException e) {
            return false;
        }
    }

    LogicalType type() {
        if (seen.contains(Kind.JSON)) {
            return LogicalType.of(Kind.JSON);
        }
        if (seen.contains(Kind.DECIMAL) && Set.of(Kind.DECIMAL, Kind.FLOAT64).containsAll(seen)) {
            return number();
        }
        Kind kind = seen.size() == 1
                ? seen.iterator().next()
                : seen.equals(Set.of(Kind.DATE, Kind.TIMESTAMP)) ? Kind.TIMESTAMP : Kind.STRING;
        return switch (kind) {
            case TIME, TIMESTAMP, TIMESTAMP_TZ ->
                LogicalType.of(kind, fractionDigits > Storage.MICROSECOND_DIGITS ? 9 : Storage.MICROSECOND_DIGITS);
            case BOOLEAN, DATE -> LogicalType.of(kind);
            default -> LogicalType.of(Kind.STRING);
        };
    }

    private LogicalType number() {
        if (!exponent && !seen.contains(Kind.FLOAT64)) {
            if (fractionDigits == 0 && fitsLong) {
                return LogicalType.of(Kind.INT64);
            }
            int precision = Math.max(WHOLE_DIGITS, wholeDigits) + fractionDigits;
            if (wholeDigits + fractionDigits <= Storage.MAX_DECIMAL_DIGITS) {
                return LogicalType.of(Kind.DECIMAL, Math.min(precision, Storage.MAX_DECIMAL_DIGITS), fractionDigits);
            }
        }
        return fitsDouble ? DOUBLE : LogicalType.of(Kind.STRING);
    }
}
