package io.cairn.crawler.deep;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.curation.Verdicts;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.connectors.contents.ValueFamily;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import io.cairn.profiler.statistics.TableProfiler;
import io.cairn.profiler.statistics.ValueSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Samples each dataset and stores the classifier's verdicts. Sampled values stay in memory. */
final class ClassificationStage {
    private final Catalog catalog;
    private final Limits limits;
    private final Session source;
    private final Rules rules;
    private final StageLog log;
    private final Verdicts verdicts;

    ClassificationStage(Crawl crawl, Limits limits, Rules rules, StageLog log) {
        this.catalog = crawl.catalog();
        this.limits = limits;
        this.source = crawl.session();
        this.rules = rules;
        this.log = log;
        this.verdicts = new Verdicts(catalog.database());
    }

    void run(Readers readers, List<Turn> turns) {
        verdicts.declareKinds(rules.classifier().tags().keySet());
        Tally tally = new Tally(
                log, turns.size(), "sampled", "unchanged", "skipped", "failed", "columnsChecked", "columnsUnchecked");
        try {
            readers.forEach(turns, (reader, turn) -> {
                tally.begin(turn);
                visit(reader, turn, tally);
            });
        } finally {
            Propagation.redo(catalog.database());
        }
        List<Long> ids = turns.stream().map(turn -> turn.dataset().id()).toList();
        log.count(
                "sensitiveColumns",
                SensitiveColumns.within(catalog.database().sql(), ids).size());
    }

    private void visit(Reader reader, Turn turn, Tally tally) {
        Target target = Target.read(catalog, turn.dataset());
        Optional<String> spared = source.reasonNotToRead(turn.dataset().kind());
        if (spared.isPresent()) {
            turn.notRead(Turn.Outcome.EXCLUDED);
            tally.skipped(turn, "judged by names alone: " + spared.get());
        } else if (limits.excludes(turn.dataset())) {
            turn.notRead(Turn.Outcome.EXCLUDED);
            tally.skipped(turn, "excluded by profile.exclude, so judged by names alone");
        } else if (!limits.hasTimeToSample()) {
            turn.notRead(Turn.Outcome.OUT_OF_TIME);
            tally.skipped(turn, Limits.OUT_OF_TIME);
        } else {
            try {
                Optional<Turn.Reading> reading =
                        reader.read(session -> TableProfiler.of(session, target.definition(), limits.forOneTable())
                                .map(profiler -> read(turn, session, target, profiler)));
                if (reading.isPresent()) {
                    turn.read(reading.get());
                    return;
                }
                turn.notRead(Turn.Outcome.NO_ROWS);
                tally.skipped(turn, "the source has no rows to give, so judged by names alone");
            } catch (RuntimeException e) {
                turn.notRead(Turn.Outcome.FAILED);
                tally.failed(turn, e);
            }
        }
        classify(turn, target, Map.of(), Set.of());
    }

    private Turn.Reading read(Turn turn, Session session, Target target, TableProfiler profiler) {
        String basis = rules.basisFor(target.definition());
        String earlier = turn.state().marker();
        if (earlier != null && basis.equals(turn.state().basis()) && profiler.isUnchangedSince(earlier)) {
            log.count("unchanged", 1);
            Set<Long> checked = checkedBefore(target, withheld -> withheld != ColumnProfile.Withheld.UNCHECKED);
            return new Turn.Reading(session, target, profiler, true, checked, earlier, basis);
        }
        Optional<String> marker = profiler.changeMarker();
        ValueSample sample = profiler.sampleValues();
        Set<Long> checked = target.definition().columns().stream()
                .filter(column -> isChecked(column, sample))
                .map(column -> target.idOf(column.name()))
                .collect(Collectors.toSet());
        classify(turn, target, sample.values(), checked);
        log.count("sampled", 1);
        log.count(
                "columnsChecked",
                target.columnIds().size() - (long) sample.unchecked().size());
        log.count("columnsUnchecked", sample.unchecked().size());
        for (String column : sample.unchecked()) {
            log.note(
                    Note.Kind.NOT_UNDERSTOOD,
                    "columns whose values could not be checked, and which keep counts only",
                    turn.dataset().fqn().child(column).toString());
        }
        String keptMarker = sample.unchecked().isEmpty() ? marker.orElse(null) : null;
        return new Turn.Reading(session, target, profiler, false, checked, keptMarker, basis);
    }

    /** A column that is empty now may be filled before it is profiled. Of a binary one, only lengths are taken. */
    private static boolean isChecked(ColumnDefinition column, ValueSample sample) {
        return !sample.unchecked().contains(column.name())
                && (ValueFamily.of(column.type()) == ValueFamily.BINARY
                        || !sample.values()
                                .getOrDefault(column.name(), List.of())
                                .isEmpty());
    }

    /** A name alone does not overturn an earlier look at the values. */
    private void classify(Turn turn, Target target, Map<String, List<String>> values, Set<Long> checked) {
        List<Verdicts.Finding> findings = new ArrayList<>();
        rules.classifier()
                .classify(target.definition(), values)
                .forEach((column, found) -> found.forEach(verdict -> findings.add(new Verdicts.Finding(
                        target.idOf(column), verdict.tag(), verdict.confidence(), verdict.evidence()))));
        if (findings.stream().anyMatch(finding -> !checked.contains(finding.columnId()))) {
            Set<Long> cleared = checkedBefore(target, Objects::isNull);
            findings.removeIf(finding -> !checked.contains(finding.columnId()) && cleared.contains(finding.columnId()));
        }
        verdicts.replace(turn.dataset().id(), findings, checked);
    }

    /** The columns that had values when the current profile was made, and were or were not withheld as asked. */
    private Set<Long> checkedBefore(Target target, Predicate<ColumnProfile.@Nullable Withheld> withheld) {
        return catalog.profiles().ofColumns(target.columnIds().values()).values().stream()
                .filter(profile -> withheld.test(profile.withheld()) && profile.mayHaveValues())
                .map(ColumnProfile::columnId)
                .collect(Collectors.toSet());
    }
}
