package io.cairn.pipelines.loads;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far behind the saved cursor a merge rereads.
 *
 * @param amount seconds if {@code isTime}, else a difference between values of a numeric cursor
 */
public record Lookback(BigDecimal amount, boolean isTime) {
    private static final Pattern AMOUNT =
            Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) *(s|seconds?|m|min|minutes?|h|hours?|d|days?|w|weeks?)?");

    /** Reads {@code 90s}, {@code 15m}, {@code 2 hours}, {@code 3d}, {@code PT15M} or a bare number. */
    public static Lookback parse(String text) {
        Matcher parts = AMOUNT.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (parts.matches()) {
            String unit = parts.group(2);
            return new Lookback(
                    new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit == null ? 1 : seconds(unit))),
                    unit != null);
        }
        try {
            Duration duration = Duration.parse(text.strip());
            if (!duration.isNegative()) {
                return new Lookback(BigDecimal.valueOf(duration.toMillis(), 3), true);
            }
        } catch (DateTimeParseException | ArithmeticException e) {
            // Reported below.
        }
        throw new CairnException(
                ErrorCode.INVALID_ARGUMENT,
                "'" + text
                        + "' is not a look-back. Write a time such as 15m, 2h or 3d, or a number for a numeric cursor.");
    }

    private static int seconds(String unit) {
        return switch (unit.charAt(0)) {
            case 's' -> 1;
            case 'm' -> 60;
            case 'h' -> 3600;
            case 'd' -> 86_400;
            default -> 604_800;
        };
    }
}
