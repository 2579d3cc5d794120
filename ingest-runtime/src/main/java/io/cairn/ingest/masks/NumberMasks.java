package io.cairn.ingest.masks;

import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Masks that blur a number. Their types leave room for a result that is larger than any original. */
final class NumberMasks {
    private static final Set<Kind> INTEGERS = EnumSet.range(Kind.INT8, Kind.INT64);

    private NumberMasks() {}

    static Mask round(LogicalType type, BigDecimal step) {
        boolean gainsFraction =
                INTEGERS.contains(type.kind()) && step.stripTrailingZeros().scale() > 0;
        LogicalType source = gainsFraction ? LogicalType.of(Kind.DECIMAL, 19, 0) : type;
        return blur(
                roomy(source, step.precision(), step.stripTrailingZeros().scale()),
                number -> number.divide(step, 0, RoundingMode.HALF_EVEN).multiply(step));
    }

    static Mask range(BigDecimal step) {
        return new Mask(LogicalType.of(Kind.STRING), value -> {
            BigDecimal low =
                    Values.decimal(value).divide(step, 0, RoundingMode.FLOOR).multiply(step);
            return low.toPlainString() + "-" + low.add(step).toPlainString();
        });
    }

    static Mask noise(LogicalType type, BigDecimal fraction, Random random) {
        return blur(
                roomy(type, fraction.precision(), 0),
                number -> number.add(number.multiply(fraction)
                        .multiply(BigDecimal.valueOf(random.nextDouble(-1, 1)))
                        .setScale(scale(type, number), RoundingMode.DOWN)));
    }

    /** Keeps the sign and the number of digits. */
    static Mask random(LogicalType type, Random random) {
        return blur(roomy(type, 0, 0), number -> {
            int digits = number.precision();
            // Of the numbers with 19 digits, those that start with 9 may not fit 64 bits.
            StringBuilder text =
                    new StringBuilder(number.signum() < 0 ? "-" : "").append(random.nextInt(1, digits == 19 ? 9 : 10));
            random.ints(digits - 1L, 0, 10).forEach(text::append);
            return new BigDecimal(text.toString()).scaleByPowerOfTen(-number.scale());
        });
    }

    private static int scale(LogicalType type, BigDecimal number) {
        boolean isFloat = type.kind() == Kind.FLOAT32 || type.kind() == Kind.FLOAT64;
        return Math.max(0, number.scale()) + (isFloat ? 6 : 0);
    }

    private static Mask blur(LogicalType type, UnaryOperator<BigDecimal> change) {
        return new Mask(type, value -> {
            BigDecimal changed = change.apply(Values.decimal(value));
            return type.kind() == Kind.FLOAT64 ? (Object) changed.doubleValue() : changed;
        });
    }

    private static LogicalType roomy(LogicalType type, int moreDigits, int minScale) {
        if (INTEGERS.contains(type.kind())) {
            return LogicalType.of(Kind.INT64);
        }
        if (type.kind() == Kind.FLOAT32) {
            return LogicalType.of(Kind.FLOAT64);
        }
        if (Storage.of(type) != Storage.DECIMAL) {
            return type.kind() == Kind.DECIMAL ? LogicalType.of(Kind.DECIMAL) : type;
        }
        int scale = Math.max(Storage.scale(type), minScale);
        return LogicalType.of(
                Kind.DECIMAL,
                Math.min(
                        Storage.MAX_DECIMAL_DIGITS,
                        type.parameters().get(0) - Storage.scale(type) + moreDigits + scale),
                scale);
    }
}
