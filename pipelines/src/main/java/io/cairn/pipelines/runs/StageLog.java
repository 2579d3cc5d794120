package io.cairn.pipelines.runs;

import io.cairn.core.CairnException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a running stage's counts and notes. Thread-safe. */
public final class StageLog {
    private static final int MOST_EXAMPLES = 20;
    private static final int MOST_REASONS = 200;
    private static final int LONGEST_EXAMPLE = 2_000;

    private record Cause(Note.Kind kind, String reason) {}

    private final String name;
    private final Progress progress;
    private final long startNanos = System.nanoTime();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final Map<Cause, Long> occurrences = new LinkedHashMap<>();
    private final Map<Cause, Set<String>> examples = new HashMap<>();

    public StageLog(String name, Progress progress) {
        this.name = name;
        this.progress = progress;
    }

    public void progress(Supplier<String> activity) {
        progress.report(name, activity);
    }

    /** Adds to a count. Counts are shown in the order in which they were first added to. */
    public synchronized void count(String what, long amount) {
        counts.merge(what, amount, Long::sum);
    }

    /** Notes one more subject for a reason. Neither may hold a secret or a value read from the source. */
    public void note(Note.Kind kind, String reason, String subject) {
        note(kind, reason, subject, 1);
    }

    /** As {@link #note(Note.Kind, String, String)}, for a subject that occurred several times. */
    public synchronized void note(Note.Kind kind, String reason, String subject, long times) {
        Cause cause = new Cause(kind, reason);
        if (occurrences.size() >= MOST_REASONS && !occurrences.containsKey(cause)) {
            cause = new Cause(kind, "other reasons");
        }
        occurrences.merge(cause, times, Long::sum);
        Set<String> some = examples.computeIfAbsent(cause, unused -> new LinkedHashSet<>());
        if (some.size() < MOST_EXAMPLES) {
            some.add(subject.length() > LONGEST_EXAMPLE ? subject.substring(0, LONGEST_EXAMPLE) + "..." : subject);
        }
    }

    /** The report as it stands; an error makes it that of a failed stage. */
    public synchronized StageReport report(@Nullable CairnException failure) {
        List<Note> notes = occurrences.entrySet().stream()
                .map(entry -> new Note(
                        entry.getKey().kind(),
                        entry.getKey().reason(),
                        entry.getValue(),
                        List.copyOf(examples.getOrDefault(entry.getKey(), Set.of()))))
                .sorted(Comparator.comparing(Note::kind).thenComparing(Note::count, Comparator.reverseOrder()))
                .toList();
        RunStatus status =
                switch (notes.isEmpty() ? Note.Kind.NOTICE : notes.get(0).kind()) {
                    case HELD -> RunStatus.HELD;
                    case FAILED -> RunStatus.PARTIAL;
                    case NOT_UNDERSTOOD, SKIPPED, NOTICE -> RunStatus.SUCCEEDED;
                };
        return new StageReport(
                name,
                failure == null ? status : RunStatus.of(failure.code()),
                Duration.ofNanos(System.nanoTime() - startNanos),
                failure == null ? null : failure.getMessage(),
                new LinkedHashMap<>(counts),
                notes);
    }
}
