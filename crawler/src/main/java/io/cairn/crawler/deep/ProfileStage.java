package io.cairn.crawler.deep;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.profiles.ProfileWriter;
import io.cairn.connectors.spi.Session;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import io.cairn.profiler.statistics.TableProfiler;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Profiles each dataset. No value of a sensitive or unchecked column is even asked of the source. */
final class ProfileStage {
    private final Catalog catalog;
    private final Limits limits;
    private final Session source;
    private final StageLog log;
    private final ProfileWriter writer;
    private final Set<Long> visited = ConcurrentHashMap.newKeySet();

    ProfileStage(Crawl crawl, Limits limits, StageLog log) {
        this.catalog = crawl.catalog();
        this.limits = limits;
        this.source = crawl.session();
        this.log = log;
        this.writer = new ProfileWriter(catalog.database());
    }

    void run(Readers readers, List<Turn> turns) {
        Tally tally = new Tally(
                log,
                turns.size(),
                "profiled",
                "estimated",
                "unchanged",
                "skipped",
                "failed",
                "columns",
                "columnsWithCountsOnly");
        readers.forEach(turns, (reader, turn) -> {
            tally.begin(turn);
            if (turn.outcome() == Turn.Outcome.OUT_OF_TIME || !limits.hasTimeToProfile()) {
                tally.skipped(turn, Limits.OUT_OF_TIME);
                return;
            }
            visited.add(turn.dataset().id());
            try {
                visit(reader, turn, tally);
            } catch (RuntimeException e) {
                tally.failed(turn, e);
            }
        });
        writer.markVisited(visited);
    }

    private void visit(Reader reader, Turn turn, Tally tally) {
        Optional<String> spared = source.reasonNotToRead(turn.dataset().kind());
        if (spared.isPresent()) {
            tally.skipped(turn, spared.get());
        } else if (limits.excludes(turn.dataset())) {
            tally.skipped(turn, "excluded by profile.exclude");
        } else if (turn.outcome() == Turn.Outcome.FAILED) {
            tally.skipped(turn, "could not be sampled");
        } else if (!reader.read(session -> profile(session, turn))) {
            tally.skipped(turn, "the source has no rows to give");
        }
    }

    /** Returns false if the source has no rows to give. */
    private boolean profile(Session session, Turn turn) {
        Turn.Reading reading = turn.reading();
        Target target = reading == null ? Target.read(catalog, turn.dataset()) : reading.target();
        Set<Long> sensitive = SensitiveColumns.within(
                catalog.database().sql(), List.of(turn.dataset().id()));
        if (reading != null && reading.unchanged() && !withholdsTooMuch(target, sensitive)) {
            log.count("unchanged", 1);
            return true;
        }
        Optional<TableProfiler> profiler = reading != null && reading.session().equals(session)
                ? Optional.of(reading.profiler())
                : TableProfiler.of(session, target.definition(), limits.forOneTable());
        if (profiler.isEmpty()) {
            return false;
        }
        Measurement measurement =
                Measurement.take(profiler.get(), target, sensitive, reading == null ? Set.of() : reading.checked());
        writer.save(
                turn.dataset().id(),
                measurement.dataset(),
                measurement.columns(),
                reading == null || !measurement.failures().isEmpty() ? null : reading.marker(),
                reading == null ? "" : reading.basis());
        report(turn, measurement);
        return true;
    }

    /** Whether the current profile withholds values for a reason that has gone. */
    private boolean withholdsTooMuch(Target target, Set<Long> sensitive) {
        return catalog.profiles().ofColumns(target.columnIds().values()).values().stream()
                .anyMatch(profile -> profile.withheld() != null
                        && profile.withheld() != ColumnProfile.Withheld.UNCHECKED
                        && !sensitive.contains(profile.columnId()));
    }

    private void report(Turn turn, Measurement measurement) {
        log.count("profiled", 1);
        log.count("estimated", measurement.dataset().estimated() ? 1 : 0);
        log.count("columns", measurement.columns().size());
        log.count(
                "columnsWithCountsOnly",
                measurement.columns().stream()
                        .filter(column -> column.withheld() != null)
                        .count());
        measurement
                .failures()
                .forEach((column, reason) -> log.note(
                        Note.Kind.FAILED,
                        reason,
                        turn.dataset().fqn().child(column).toString()));
    }
}
