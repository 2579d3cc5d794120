package io.cairn.pipelines.schedules;

import io.cairn.pipelines.runs.Concurrency;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A stored schedule. It belongs to nobody, and so outlasts whoever made it.
 *
 * @param inline whether it is the {@code spec.schedule} of its pipeline, whose name it then has
 * @param emails told of success and of failure
 * @param firedThrough no firing up to this instant is still owed
 */
public record Schedule(
        long id,
        String name,
        boolean inline,
        long pipelineId,
        Timetable timetable,
        Concurrency concurrency,
        List<String> emails,
        boolean paused,
        Instant firedThrough) {
    /** The firing that is owed next. It is in the past if no server was running then. */
    public Optional<Instant> due(Instant now) {
        Instant endOn = timetable.endOn();
        // The last firing may be at the very end, and is taken a moment after it.
        boolean ended = endOn != null && now.isAfter(endOn.plusSeconds(60));
        return paused || ended ? Optional.empty() : timetable.after(firedThrough);
    }

    public List<Instant> nextFirings(int count) {
        return paused ? List.of() : timetable.next(Instant.now(), count);
    }
}
