package io.cairn.connectors.load;

import io.cairn.core.schema.LogicalType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Exact conversions between numbers, and from their text. */
final class Numbers {
    /** No system holds more digits, and printing 1e999999999 would exhaust memory. */
    private static final int MAX_EXPONENT = 200_000;

    private static final int DOUBLE_DIGITS = 17;
    private static final int FLOAT_DIGITS = 9;

    private Numbers() {}

    static BigDecimal decimal(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (notFinite(value) != null) {
            throw new ValueException("is not a finite number");
        }
        try {
            BigDecimal parsed = new BigDecimal(
                    value instanceof Number || value instanceof String
                            ? value.toString().strip()
                            : "");
            if (Math.abs((long) parsed.scale()) > MAX_EXPONENT) {
                throw new ValueException("has too large an exponent");
            }
            return parsed;
        } catch (NumberFormatException e) {
            throw new ValueException("is not a number");
        }
    }

    static long whole(Object value, int bits) {
        try {
            long whole = value instanceof Long same ? same : decimal(value).longValueExact();
            if (whole >> (bits - 1) == whole >> (Long.SIZE - 1)) {
                return whole;
            }
        } catch (ArithmeticException e) {
            // Reported below, like one that is out of range.
        }
        throw new ValueException("is not a whole number of " + bits + " bits");
    }

    static BigDecimal bounded(Object value, LogicalType type) {
        BigDecimal decimal = decimal(value);
        try {
            BigDecimal scaled = decimal.setScale(Storage.scale(type), RoundingMode.UNNECESSARY);
            if (scaled.precision() <= type.parameters().get(0)) {
                return scaled;
            }
        } catch (ArithmeticException e) {
            // Reported below, like one that is too large.
        }
        throw new ValueException("has more digits than " + type + " holds");
    }

    static double float64(Object value) {
        if (value instanceof Double same) {
            return same;
        }
        Double special = notFinite(value);
        if (special != null) {
            return special;
        }
        BigDecimal exact = decimal(value);
        double nearest = Double.parseDouble(value instanceof Boolean ? exact.toString() : value.toString());
        if (!value.equals(Double.toString(nearest))) {
            requireKept(exact, nearest, DOUBLE_DIGITS);
        }
        return nearest;
    }

    static float float32(Object value) {
        if (value instanceof Float same) {
            return same;
        }
        Double special = notFinite(value);
        if (special != null) {
            return special.floatValue();
        }
        BigDecimal exact = decimal(value);
        float nearest = Float.parseFloat(value instanceof Boolean ? exact.toString() : value.toString());
        if (!value.equals((double) nearest)) {
            requireKept(exact, nearest, FLOAT_DIGITS);
        }
        return nearest;
    }

    /** A floating-point number keeps a decimal if, rounded to as many digits, it gives that decimal back. */
    private static void requireKept(BigDecimal exact, double nearest, int maxDigits) {
        if (Double.isFinite(nearest)) {
            BigDecimal held = new BigDecimal(nearest);
            int digits = exact.stripTrailingZeros().precision();
            if (held.compareTo(exact) == 0
                    || (digits <= maxDigits + 1
                            && held.round(new MathContext(digits, RoundingMode.HALF_EVEN))
                                            .compareTo(exact)
                                    == 0)
                    || new BigDecimal(
                                            maxDigits == FLOAT_DIGITS
                                                    ? Float.toString((float) nearest)
                                                    : Double.toString(nearest))
                                    .compareTo(exact)
                            == 0) {
                return;
            }
        }
        throw new ValueException("would lose digits as a floating-point number");
    }

    /** NaN or an infinity, if the value is one or spells one. */
    static @Nullable Double notFinite(Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? null : number;
        }
        if (!(value instanceof String text) || text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1))) {
            return null;
        }
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "infinity", "+inf", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }
}
