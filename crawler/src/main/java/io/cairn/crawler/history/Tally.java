package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.StatementLineage.Status;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts statements by how well they were understood. What several witnesses tell of counts once. */
final class Tally {
    private static final int MOST_SHAPES = 50_000;
    private static final int MOST_PROBLEMS = 2_000;
    private static final int LONGEST_EXAMPLE = 1_000;

    /** The most that any one witness saw. */
    private static final class Sightings {
        private final Map<String, Long> byWitness = new HashMap<>(4);

        void add(LoggedStatement logged) {
            byWitness.merge(logged.witness(), logged.executions(), Long::sum);
        }

        long times() {
            return byWitness.values().stream().mapToLong(Long::longValue).max().orElse(0);
        }
    }

    private record Problem(String reason, String example) {}

    private record Entry(Status status, @Nullable Problem problem, Sightings sightings) {}

    private final Map<String, Entry> shapes = new HashMap<>();
    private final Map<Status, Long> totals = new EnumMap<>(Status.class);
    private final Map<Problem, Long> problems = new HashMap<>();
    private final Sightings undone = new Sightings();
    private @Nullable Instant earliest;
    private @Nullable Instant latest;

    /** @param gap what the stage could not work out, though the statement itself may be clear */
    void add(Execution execution, Optional<String> gap) {
        StatementLineage statement = execution.statement();
        Optional<String> reason = statement.reason().or(() -> gap);
        Status status = statement.status() == Status.COMPLETE && gap.isPresent() ? Status.PARTIAL : statement.status();
        Entry entry = shapes.get(execution.shape());
        if (entry == null || (execution.dated() && status.compareTo(entry.status()) > 0)) {
            Problem problem =
                    reason.map(text -> new Problem(text, excerpt(statement))).orElse(null);
            entry = new Entry(status, problem, entry == null ? new Sightings() : entry.sightings());
            shapes.put(execution.shape(), entry);
        }
        entry.sightings().add(execution.logged());
        Instant time = execution.logged().time();
        earliest = earliest == null || time.isBefore(earliest) ? time : earliest;
        latest = latest == null || time.isAfter(latest) ? time : latest;
        if (shapes.size() > MOST_SHAPES) {
            sumUp();
        }
    }

    /** Counts totals for a statement that a log has shown, in case they are more than the log had. */
    void addRepeated(Execution total) {
        Entry entry = shapes.get(total.shape());
        if (entry != null) {
            entry.sightings().add(total.logged());
        }
    }

    /** Counts a statement that failed or was rolled back. */
    void addUndone(LoggedStatement logged) {
        undone.add(logged);
    }

    long count(Status status) {
        sumUp();
        return totals.getOrDefault(status, 0L);
    }

    long undone() {
        return undone.times();
    }

    @Nullable
    Instant earliest() {
        return earliest;
    }

    @Nullable
    Instant latest() {
        return latest;
    }

    /** Notes the statements that were not understood, the most frequent first. */
    void noteProblems(StageLog log) {
        sumUp();
        problems.entrySet().stream()
                .sorted(Map.Entry.<Problem, Long>comparingByValue()
                        .reversed()
                        .thenComparing(entry -> entry.getKey().example()))
                .forEach(entry -> log.note(
                        Note.Kind.NOT_UNDERSTOOD,
                        entry.getKey().reason(),
                        entry.getKey().example(),
                        entry.getValue()));
    }

    private void sumUp() {
        for (Entry entry : shapes.values()) {
            long times = entry.sightings().times();
            totals.merge(entry.status(), times, Long::sum);
            Problem problem = entry.problem();
            if (problem != null) {
                boolean listed = problems.size() < MOST_PROBLEMS || times > 1;
                problems.merge(listed ? problem : new Problem(problem.reason(), "other statements"), times, Long::sum);
            }
        }
        shapes.clear();
    }

    private static String excerpt(StatementLineage statement) {
        String text = statement.scrubbedText();
        return text.length() > LONGEST_EXAMPLE ? text.substring(0, LONGEST_EXAMPLE) + "..." : text;
    }
}
