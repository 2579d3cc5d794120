package io.cairn.app.output;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.DatasetProfile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Profiles as people read them. */
final class ProfileText {
    private static final int SIGNIFICANT_DIGITS = 6;

    private ProfileText() {}

    static String heading(DatasetProfile profile) {
        String rows = (profile.rowCountExact() ? "" : "about ") + Words.count(profile.rowCount(), "row");
        String sample = profile.sampledRows() == null ? "" : " from a sample of " + Words.number(profile.sampledRows());
        return "Profile (" + rows + ", " + (profile.estimated() ? "figures estimated" + sample : "exact") + ", "
                + profile.profiledAt().truncatedTo(ChronoUnit.SECONDS) + ")";
    }

    static String count(@Nullable Long count) {
        return count == null ? "" : Words.number(count);
    }

    /** A count with its share of the rows. */
    static String share(@Nullable Long count, DatasetProfile profile) {
        if (count == null || count == 0 || profile.rowCount() == 0) {
            return count(count);
        }
        double percent = 100.0 * count / profile.rowCount();
        return Words.number(count) + (percent < 0.1 ? " (<0.1%)" : String.format(Locale.ROOT, " (%.1f%%)", percent));
    }

    /** Drops digits after the point only. */
    static String rounded(@Nullable String number) {
        if (number == null) {
            return "";
        }
        BigDecimal exact = new BigDecimal(number);
        int digits = Math.max(SIGNIFICANT_DIGITS, exact.precision() - exact.scale());
        return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Quotes what would otherwise be hard to see. */
    static String value(@Nullable String value, int length) {
        if (value == null) {
            return "";
        }
        String shown = Words.excerpt(value, length);
        return value.isEmpty() || !value.equals(value.strip()) ? '"' + shown + '"' : shown;
    }

    /** Why figures are missing; empty if none are. */
    static String gap(ColumnProfile profile) {
        if (profile.problem() != null || profile.withheld() == null) {
            return Objects.requireNonNullElse(profile.problem(), "");
        }
        return "values withheld: " + Words.of(profile.withheld());
    }
}
