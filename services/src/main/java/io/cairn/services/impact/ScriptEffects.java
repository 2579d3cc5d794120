package io.cairn.services.impact;

import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.core.Fqn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.SchemaEdit;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a script leaves changed of a source, once all its statements have run. */
final class ScriptEffects {
    record Edit(int line, MigrationImpact.Change change) {}

    private final ScriptNames names;
    private final Map<Long, Edit> edits = new LinkedHashMap<>();
    private final Map<Long, StatementLineage> remade = new HashMap<>();
    private final Set<String> made = new HashSet<>();
    private final List<String> unchecked = new ArrayList<>();

    ScriptEffects(ScriptNames names, Dialect dialect, String script) {
        this.names = names;
        SqlAnalyzer analyzer = SqlAnalyzer.withCacheSize(0);
        // The second session goes a statement at a time, to tell the defaults under which each runs.
        SqlSession stepwise = analyzer.openSession(dialect, Defaults.NONE, names);
        for (StatementLineage statement :
                analyzer.openSession(dialect, Defaults.NONE, names).analyze(script)) {
            if (statement.isInRoutine()) {
                continue;
            }
            Optional<List<SchemaEdit>> found = SchemaEdit.in(statement.text(), dialect);
            if (found.isEmpty() || (found.get().isEmpty() && statement.status() == StatementLineage.Status.FAILED)) {
                unchecked.add("Line " + statement.line() + " was not understood.");
            }
            found.orElse(List.of()).forEach(edit -> apply(edit, statement.line(), stepwise.defaults()));
            noteCreations(statement);
            if (statement.kind() == StatementKind.SET) {
                stepwise.analyze(statement.text());
            }
        }
    }

    /** By the id of the dataset or column. */
    Map<Long, Edit> edits() {
        return edits;
    }

    /** By the id of each dataset that is defined anew, the statement that does it. */
    Map<Long, StatementLineage> remade() {
        return remade;
    }

    List<String> unchecked() {
        return unchecked;
    }

    private void apply(SchemaEdit edit, int line, Defaults defaults) {
        String column = edit.column();
        List<Long> subjects = switch (edit.kind()) {
            case DROP_SCHEMA, RENAME_SCHEMA -> names.contentsOf(edit.name());
            default ->
                names.tables(edit.name(), defaults).stream()
                        .flatMap(table -> column == null ? Stream.of(table.id()) : names.column(table, column).stream())
                        .toList();
        };
        MigrationImpact.Change change = switch (edit.kind()) {
            case DROP, DROP_SCHEMA -> MigrationImpact.Change.DROPS;
            case RENAME, RENAME_SCHEMA -> MigrationImpact.Change.RENAMES;
            case RETYPE -> MigrationImpact.Change.RETYPES;
        };
        subjects.forEach(id -> {
            edits.merge(
                    id,
                    new Edit(line, change),
                    (first, later) -> first.change() == MigrationImpact.Change.RETYPES ? later : first);
            remade.remove(id);
        });
        if (subjects.isEmpty() && !made.contains(edit.name().get(edit.name().size() - 1))) {
            unchecked.add("Line " + line + ": " + Fqn.format(edit.name())
                    + (column == null ? "" : "." + Fqn.quote(column)) + " is not in the catalog.");
        }
    }

    private void noteCreations(StatementLineage statement) {
        if (statement.kind() != StatementKind.CREATE_TABLE && statement.kind() != StatementKind.CREATE_VIEW) {
            return;
        }
        for (Target target : statement.targets()) {
            target.table().ifPresent(name -> {
                made.add(name.simpleName());
                names.tables(name.parts(), Defaults.NONE).stream()
                        .filter(table -> !statement.isTemporary()
                                && (edits.containsKey(table.id()) || statement.replacesTarget()))
                        .forEach(table -> remake(table, target, statement));
            });
        }
    }

    /** What is defined anew loses only the columns that its new definition lacks. */
    private void remake(ResolvedDataset table, Target target, StatementLineage statement) {
        List<String> kept = target.columns().stream().map(OutputColumn::name).toList();
        if (kept.isEmpty() || kept.contains(ColumnName.WILDCARD)) {
            unchecked.add("Line " + statement.line() + ": the new columns of " + Fqn.format(table.path())
                    + " are not known.");
            return;
        }
        edits.remove(table.id());
        remade.put(table.id(), statement);
        names.columnsOf(table).stream()
                .filter(column -> kept.stream().noneMatch(column::equalsIgnoreCase))
                .flatMap(column -> names.column(table, column).stream())
                .forEach(id -> edits.put(id, new Edit(statement.line(), MigrationImpact.Change.DROPS)));
    }
}
