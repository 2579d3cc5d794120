package io.cairn.pipelines.runs;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a finished stage did and could not do.
 *
 * @param counts by name, in the order to show them
 * @param notes the gravest kind first, then the most frequent
 */
public record StageReport(
        String name,
        RunStatus status,
        Duration duration,
        @Nullable String error,
        Map<String, Long> counts,
        List<Note> notes) {

    /** Zero if the stage did not count this. */
    public long count(String what) {
        return counts.getOrDefault(what, 0L);
    }
}
