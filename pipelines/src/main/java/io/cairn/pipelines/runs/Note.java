package io.cairn.pipelines.runs;

import java.util.List;

/**
 * All that a stage has to say for one reason.
 *
 * @param examples the first few of the {@code count} things concerned
 */
public record Note(Kind kind, String reason, long count, List<String> examples) {
    /** What sort of thing happened, the gravest first. */
    public enum Kind {
        /** Waits for a person; the run is held. */
        HELD,
        /** Could not be read; the run is partial. */
        FAILED,
        /** Was read, but is missing from the results in whole or in part. */
        NOT_UNDERSTOOD,
        /** Left out on purpose. */
        SKIPPED,
        NOTICE
    }
}
