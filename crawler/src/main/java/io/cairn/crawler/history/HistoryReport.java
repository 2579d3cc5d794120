package io.cairn.crawler.history;

import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.history.HistoryCoverage.Availability;
import io.cairn.connectors.history.Visibility;
import io.cairn.lineage.StatementLineage.Status;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What one reading of the history met. */
public final class HistoryReport {
    private final Tally tally = new Tally();
    private final StageLog remarks = new StageLog("history", (stage, activity) -> {});
    private Visibility visibility =
            Visibility.none("The source keeps no query history. Give log files with --query-log.");
    private long malformed;

    Tally tally() {
        return tally;
    }

    void note(Note.Kind kind, String reason, String place, long times) {
        remarks.note(kind, reason, place, times);
    }

    void malformed(String reason, String place) {
        malformed++;
        note(Note.Kind.NOT_UNDERSTOOD, reason, place, 1);
    }

    /** Of several histories, the one that shows most decides. */
    void sawAs(List<Visibility> histories) {
        histories.stream().min(Comparator.comparing(Visibility::extent)).ifPresent(best -> visibility = best);
    }

    /** Takes in how much of the source's own record of lineage was seen. Each shows things that the other does not. */
    public void join(Visibility other) {
        visibility = new Visibility(
                visibility.extent() == other.extent() ? other.extent() : Visibility.Extent.SOME,
                (visibility.reason() + " " + other.reason()).strip());
    }

    public HistoryCoverage coverage() {
        Availability availability = switch (visibility.extent()) {
            case ALL -> Availability.AVAILABLE;
            case SOME -> Availability.PARTIAL;
            case NONE -> Availability.UNAVAILABLE;
        };
        return new HistoryCoverage(
                availability,
                availability == Availability.AVAILABLE ? null : visibility.reason(),
                tally.earliest(),
                tally.latest(),
                tally.count(Status.COMPLETE),
                tally.count(Status.PARTIAL),
                tally.count(Status.FAILED),
                Instant.now());
    }

    /**
     * Tells the number of statements, or why they are unknown, and what could not be read.
     *
     * @param subject what the stage learns from the history
     */
    public void summarize(StageLog log, String subject, String sourceName) {
        HistoryCoverage coverage = coverage();
        if (coverage.availability() != Availability.AVAILABLE) {
            String extent =
                    coverage.availability() == Availability.PARTIAL ? " is known only in part. " : " is unknown. ";
            log.note(Note.Kind.NOTICE, subject + extent + visibility.reason(), sourceName);
        }
        if (coverage.availability() != Availability.UNAVAILABLE) {
            log.count("statements", coverage.seen());
        }
        copyRemarks(log, kind -> kind == Note.Kind.FAILED);
    }

    /** Adds the rest: how well statements were understood, which were not, and what was left out. */
    public void detail(StageLog log) {
        if (visibility.extent() != Visibility.Extent.NONE) {
            log.count("statementsUnderstood", tally.count(Status.COMPLETE));
            log.count("statementsUnderstoodInPart", tally.count(Status.PARTIAL));
            log.count("statementsNotUnderstood", tally.count(Status.FAILED));
            log.count("statementsFailedOrRolledBack", tally.undone());
            log.count("malformedLines", malformed);
        }
        tally.noteProblems(log);
        copyRemarks(log, kind -> kind != Note.Kind.FAILED);
    }

    private void copyRemarks(StageLog log, Predicate<Note.Kind> wanted) {
        for (Note note : remarks.report(null).notes()) {
            for (int index = 0;
                    wanted.test(note.kind()) && index < note.examples().size();
                    index++) {
                log.note(note.kind(), note.reason(), note.examples().get(index), index == 0 ? note.count() : 0);
            }
        }
    }
}
