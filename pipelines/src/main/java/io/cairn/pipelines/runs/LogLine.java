package io.cairn.pipelines.runs;

import java.time.Instant;

/**
 * A line of a run's log. It holds no secret and no value read from a source.
 *
 * @param number from 1
 */
public record LogLine(int number, Instant time, Level level, String message) {
    /** From the least grave. */
    public enum Level {
        DEBUG,
        INFO,
        WARNING,
        ERROR
    }
}
