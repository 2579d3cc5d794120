package io.cairn.app.commands;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.ProfileSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limits of a deep crawl. */
final class ProfileFlags {
    @Option(
            names = "--sample-rows",
            paramLabel = "N",
            description = "With --deep: profile a larger table from a sample of this many rows. By default 100000.")
    @Nullable
    Long sampleRows;

    @Option(
            names = "--table-seconds",
            paramLabel = "N",
            description = "With --deep: the time for one table. By default 120.")
    @Nullable
    Long tableSeconds;

    @Option(
            names = "--run-seconds",
            paramLabel = "N",
            description = "With --deep: the time after which no further table is begun. By default 3600.")
    @Nullable
    Long runSeconds;

    @Option(
            names = "--exclude-profile",
            paramLabel = "RE",
            description = "With --deep: read no rows of these tables and views.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "With --deep: the connections that read at once. By default one for each core, at most 4.")
    @Nullable
    Long threads;

    ProfileSettings settings(boolean deep) {
        ProfileSettings settings = new ProfileSettings(sampleRows, tableSeconds, runSeconds, exclude, threads);
        if (!deep && !settings.equals(ProfileSettings.DEFAULTS)) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "Only a deep crawl takes the profile options. Add --deep.");
        }
        return settings;
    }
}
