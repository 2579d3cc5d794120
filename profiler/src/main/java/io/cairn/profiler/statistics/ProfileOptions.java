package io.cairn.profiler.statistics;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Duration;

/**
 * Limits on the work for one table.
 *
 * @param sampleRows a table of up to this many rows is profiled exactly; a larger one from a sample of about this many.
 *     Beyond 50 columns the number falls in proportion.
 * @param tableBudget the time that all the queries for one table may take together
 */
public record ProfileOptions(long sampleRows, Duration tableBudget) {
    public static final ProfileOptions DEFAULTS = new ProfileOptions(100_000, Duration.ofMinutes(2));

    private static final int WIDE = 50;

    public ProfileOptions {
        if (sampleRows < 1) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "profile.sample_rows must be at least 1, not " + sampleRows);
        }
        if (tableBudget.isNegative() || tableBudget.isZero() || tableBudget.toDays() > 365) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "profile.table_seconds must be above 0 and at most a year, not " + tableBudget.toSeconds());
        }
    }

    /** The sample size for a table of this width. A wide one gets fewer rows, so that the work stays the same. */
    long sampleRowsFor(int columns) {
        return columns <= WIDE ? sampleRows : (long) Math.ceil((double) sampleRows * WIDE / columns);
    }

    public ProfileOptions withSampleRows(long value) {
        return new ProfileOptions(value, tableBudget);
    }

    public ProfileOptions withTableBudget(Duration value) {
        return new ProfileOptions(sampleRows, value);
    }
}
