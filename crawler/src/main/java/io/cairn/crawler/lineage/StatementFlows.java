package io.cairn.crawler.lineage;

import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.crawler.history.TableResolver;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the analysis of a logged statement into flows, one for each table that it writes. */
final class StatementFlows {
    /** Starts the path of a temporary table, which no table in the catalog can then be mistaken for. */
    private static final String TEMPORARY = "\0temporary";

    private static final Pattern UNNAMED = Pattern.compile("_col_\\d+");

    private final StatementLineage statement;
    private final TableResolver tables;

    StatementFlows(StatementLineage statement, TableResolver tables) {
        this.statement = statement;
        this.tables = tables;
    }

    static boolean isTemporary(List<String> path) {
        return path.get(0).equals(TEMPORARY);
    }

    /** A temporary table belongs to its connection, and not to a schema. */
    List<String> pathOf(TableName table) {
        return statement.temporaryTables().contains(table)
                ? tables.key(List.of(TEMPORARY, table.simpleName()))
                : table.parts();
    }

    List<Flow> flows() {
        List<Flow> flows = new ArrayList<>();
        for (Target target : statement.targets()) {
            target.table()
                    .filter(table -> !tables.isSystemTable(table.parts()))
                    .ifPresent(table -> flows.add(flow(pathOf(table), target)));
        }
        return flows;
    }

    private Flow flow(List<String> path, Target target) {
        String problem = statement.reason().orElse(null);
        if (problem == null && !statement.ambiguousColumns().isEmpty()) {
            problem = "a column could belong to more than one table";
        }
        List<Production.ColumnEdge> columns = new ArrayList<>();
        for (OutputColumn output : target.columns()) {
            if (UNNAMED.matcher(output.name()).matches()) {
                problem = problem == null && !output.sources().isEmpty()
                        ? "the name of a written column is not known"
                        : problem;
                continue;
            }
            output.sources().stream()
                    .filter(source -> isUsers(source.column().table()))
                    .forEach(source -> columns.add(new Production.ColumnEdge(
                            nameOf(source.column()),
                            new Production.ColumnName(path, output.name()),
                            ColumnRole.valueOf(source.role().name()),
                            source.expression().scrubbed(),
                            source.carriesContent())));
        }
        return new Flow(
                path,
                Set.of(statement.scrubbedText()),
                statement.reads().stream()
                        .filter(this::isUsers)
                        .map(this::pathOf)
                        .collect(Collectors.toCollection(LinkedHashSet::new)),
                columns,
                target.indirect().stream()
                        .filter(column -> isUsers(column.column().table()))
                        .map(column -> new Production.IndirectEdge(
                                nameOf(column.column()),
                                path,
                                Clause.valueOf(column.use().name())))
                        .toList(),
                problem);
    }

    private boolean isUsers(TableName table) {
        return statement.temporaryTables().contains(table) || !tables.isSystemTable(table.parts());
    }

    private Production.ColumnName nameOf(ColumnName column) {
        return new Production.ColumnName(pathOf(column.table()), column.column());
    }
}
