package io.cairn.crawler.lineage;

import io.cairn.catalog.lineage.Producers;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Understanding;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.ColumnSource;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.StatementLineage.Status;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the analysis of a view's SQL into the catalog's edges. */
final class ViewEdges {
    private static final String UNKNOWN_COLUMNS = "* covers a table whose columns are not known";
    private static final String OTHER_COLUMNS = "the SQL's columns differ from those that the source lists";

    private final Dataset view;
    private final List<Production.DatasetEdge> datasets = new ArrayList<>();
    private final List<Production.ColumnEdge> columns = new ArrayList<>();
    private final List<Production.IndirectEdge> indirect = new ArrayList<>();
    private @Nullable String problem;

    private ViewEdges(Dataset view) {
        this.view = view;
    }

    static Production none(Dataset view, String problem) {
        ViewEdges edges = new ViewEdges(view);
        edges.problem = problem;
        return edges.toProduction(Understanding.NONE);
    }

    /** The view's columns are those that the source lists, whatever the SQL calls them. */
    static Production of(Dataset view, List<String> columnNames, StatementLineage statement) {
        if (statement.status() == Status.FAILED) {
            return none(view, statement.reason().orElse("not understood"));
        }
        ViewEdges edges = new ViewEdges(view);
        edges.problem = statement.reason().orElse(null);
        for (TableName table : statement.reads()) {
            edges.datasets.add(new Production.DatasetEdge(table.parts(), view.pathInSource()));
        }
        statement.targets().forEach(target -> edges.add(target, columnNames));
        if (!statement.ambiguousColumns().isEmpty()) {
            edges.lacks("a column could belong to more than one table");
        }
        return edges.toProduction(edges.problem == null ? Understanding.FULL : Understanding.PARTIAL);
    }

    private void add(Target target, List<String> columnNames) {
        boolean byPosition = target.columns().size() == columnNames.size()
                && target.columns().stream().noneMatch(ViewEdges::isWildcard);
        for (OutputColumn output : target.columns()) {
            Optional<String> name = byPosition
                    ? Optional.of(columnNames.get(output.position()))
                    : columnNames.stream()
                            .filter(output.name()::equalsIgnoreCase)
                            .findFirst();
            if (name.isPresent()) {
                output.sources().forEach(source -> add(source, name.get()));
            } else {
                lacks(isWildcard(output) ? UNKNOWN_COLUMNS : OTHER_COLUMNS);
            }
        }
        if (target.columns().size() != columnNames.size()) {
            lacks(OTHER_COLUMNS);
        }
        for (IndirectColumn column : target.indirect()) {
            if (!column.column().isWildcard()) {
                indirect.add(new Production.IndirectEdge(
                        nameOf(column.column()),
                        view.pathInSource(),
                        Clause.valueOf(column.use().name())));
            }
        }
    }

    private void add(ColumnSource source, String name) {
        if (source.column().isWildcard()) {
            lacks(UNKNOWN_COLUMNS);
            return;
        }
        columns.add(new Production.ColumnEdge(
                nameOf(source.column()),
                new Production.ColumnName(view.pathInSource(), name),
                ColumnRole.valueOf(source.role().name()),
                source.expression().asWritten(),
                source.carriesContent()));
    }

    private static boolean isWildcard(OutputColumn output) {
        return output.name().equals(ColumnName.WILDCARD);
    }

    private void lacks(String what) {
        if (problem == null) {
            problem = what;
        }
    }

    private static Production.ColumnName nameOf(ColumnName column) {
        return new Production.ColumnName(column.table().parts(), column.column());
    }

    private Production toProduction(Understanding understanding) {
        return new Production(
                Producers.ofView(view.id()),
                view.viewSql(),
                understanding,
                problem,
                Instant.now(),
                datasets,
                columns,
                indirect);
    }
}
