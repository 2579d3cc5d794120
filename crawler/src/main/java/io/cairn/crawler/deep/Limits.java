package io.cairn.crawler.deep;

import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.model.Dataset;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.profiler.statistics.ProfileOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A crawl's settings with their defaults filled in, and the clock that started with its first deep stage. */
final class Limits {
    static final String OUT_OF_TIME = "out of time, and first in line for the next crawl; or raise profile.run_seconds";

    private static final long DEFAULT_RUN_SECONDS = 3_600;

    private static final long METERED_RUN_SECONDS = 900;

    /** A warehouse sketches this many rows in about the time that it needs to start a query. */
    private static final long METERED_SAMPLE_ROWS = 1_000_000;

    private final ProfileSettings settings;
    private final NameFilter readable;
    private final Duration runBudget;
    private final long defaultSampleRows;
    private final long startNanos = System.nanoTime();

    /** @param metered whether the source bills for its time */
    Limits(ProfileSettings settings, boolean metered) {
        this.defaultSampleRows = metered ? METERED_SAMPLE_ROWS : ProfileOptions.DEFAULTS.sampleRows();
        this.settings = settings;
        this.readable = NameFilter.of(List.of(), settings.exclude());
        this.runBudget = Duration.ofSeconds(
                requireNonNullElse(settings.runSeconds(), metered ? METERED_RUN_SECONDS : DEFAULT_RUN_SECONDS));
    }

    ProfileOptions forOneTable() {
        Long seconds = settings.tableSeconds();
        return new ProfileOptions(
                requireNonNullElse(settings.sampleRows(), defaultSampleRows),
                seconds == null ? ProfileOptions.DEFAULTS.tableBudget() : Duration.ofSeconds(seconds));
    }

    int threads() {
        long cores = Runtime.getRuntime().availableProcessors();
        return Math.toIntExact(
                requireNonNullElse(settings.threads(), Math.min(cores, ProfileSettings.MOST_DEFAULT_THREADS)));
    }

    /** An expression may match {@code table}, {@code schema.table} or {@code database.schema.table}. */
    boolean excludes(Dataset dataset) {
        List<String> path = dataset.pathInSource();
        return IntStream.range(0, path.size())
                .anyMatch(start -> !readable.matches(String.join(".", path.subList(start, path.size()))));
    }

    /** Sampling gets half of the time, so that what it reaches can be profiled too. */
    boolean hasTimeToSample() {
        return System.nanoTime() - startNanos < runBudget.toNanos() / 2;
    }

    boolean hasTimeToProfile() {
        return System.nanoTime() - startNanos < runBudget.toNanos();
    }
}
