package io.cairn.pipelines;

import io.cairn.connectors.spi.NameFilter;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The limits of a deep crawl's reading. Null stands for the default.
 *
 * @param sampleRows a larger table is profiled from a sample of about this many rows
 * @param tableSeconds the time for all queries on one table
 * @param runSeconds the time after which no further table is begun
 * @param exclude regular expressions for the datasets whose rows are not to be read
 * @param threads how many connections read at once
 */
public record ProfileSettings(
        @Nullable Long sampleRows,
        @Nullable Long tableSeconds,
        @Nullable Long runSeconds,
        List<String> exclude,
        @Nullable Long threads) {

    public static final ProfileSettings DEFAULTS = new ProfileSettings(null, null, null, List.of(), null);

    private static final long YEAR_SECONDS = 365L * 24 * 60 * 60;
    private static final long MOST_THREADS = 64;

    public ProfileSettings {
        check("profile.sample_rows", sampleRows, 1_000_000_000_000L);
        check("profile.table_seconds", tableSeconds, YEAR_SECONDS);
        check("profile.run_seconds", runSeconds, YEAR_SECONDS);
        check("threads", threads, MOST_THREADS);
        exclude = NameFilter.of(List.of(), exclude).excludes();
    }

    private static void check(String option, @Nullable Long value, long most) {
        if (value != null && (value < 1 || value > most)) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, option + " must be from 1 to " + most + ", not " + value + ".");
        }
    }

    /** The most connections that read at once, unless {@code threads} says otherwise. */
    public static final long MOST_DEFAULT_THREADS = 4;

    public ProfileSettings withAtMostThreads(int most) {
        return new ProfileSettings(
                sampleRows,
                tableSeconds,
                runSeconds,
                exclude,
                Math.min(most, Objects.requireNonNullElse(threads, MOST_DEFAULT_THREADS)));
    }
}
