package io.cairn.services.impact;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Source;
import io.cairn.connectors.Connectors;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import io.cairn.pipelines.Pipelines;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds a script against the catalog. It runs nothing. */
public record MigrationCheck(Catalog catalog, Pipelines pipelines) {
    private static final int RECENT_DAYS = 30;
    private static final int MOST_READERS = 20;

    public MigrationImpact of(Source source, String script) {
        Dialect dialect =
                Dialect.parse(Connectors.builtIn().forEngine(source.engine()).sqlDialect());
        ScriptEffects effects = new ScriptEffects(new ScriptNames(catalog, source), dialect, script);
        Map<Long, Asset> subjects = catalog.assets().byIds(effects.edits().keySet());
        List<MigrationImpact.Finding> findings = new ArrayList<>();
        Set<BlindSpot> blindSpots = new LinkedHashSet<>();
        effects.edits().forEach((id, edit) -> {
            Asset subject = Objects.requireNonNull(subjects.get(id));
            Impact impact = new ImpactAnalysis(catalog, pipelines).of(subject, caredFor(effects, subject, edit));
            blindSpots.addAll(impact.blindSpots());
            findings.add(new MigrationImpact.Finding(
                    edit.line(), edit.change(), subject, impact.affected(), readers(subject)));
        });
        findings.sort(Comparator.comparingInt(MigrationImpact.Finding::line));
        return new MigrationImpact(findings, effects.unchecked(), List.copyOf(blindSpots));
    }

    /** The dependants that the script itself drops, or defines anew without the subject, with their columns. */
    private Set<Long> caredFor(ScriptEffects effects, Asset subject, ScriptEffects.Edit edit) {
        Set<Long> ids = new HashSet<>();
        effects.edits().forEach((id, other) -> {
            if (other.change() == MigrationImpact.Change.DROPS) {
                ids.add(id);
            }
        });
        effects.remade().forEach((id, statement) -> {
            if (edit.change() == MigrationImpact.Change.RETYPES || !reads(statement, subject)) {
                ids.add(id);
            }
        });
        catalog.columns()
                .ofDatasets(List.copyOf(ids))
                .values()
                .forEach(columns -> columns.forEach(column -> ids.add(column.id())));
        return ids;
    }

    private static boolean reads(StatementLineage statement, Asset subject) {
        List<String> path =
                subject.fqn().parts().subList(1, subject.fqn().parts().size());
        return subject instanceof Column
                ? statement.columnsRead().stream()
                        .anyMatch(read -> read.table().parts().equals(path.subList(0, path.size() - 1))
                                && read.column().equalsIgnoreCase(subject.name()))
                : statement.reads().contains(new TableName(path));
    }

    private List<String> readers(Asset subject) {
        var recent = catalog.usages().since(LocalDate.now(ZoneOffset.UTC).minusDays(RECENT_DAYS));
        return (subject instanceof Column ? recent.columnReads() : recent.datasetReads())
                .topUsers(List.of(subject.id()), MOST_READERS).getOrDefault(subject.id(), List.of()).stream()
                        .map(user -> user.name())
                        .toList();
    }
}
