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
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the analysis of the query that defines a dataset, such as a view's, into the catalog's edges. */
public final class QueryEdges {
    private static final String UNKNOWN_COLUMNS = "* covers a table whose columns are not known";
    private static final String OTHER_COLUMNS = "the SQL's columns differ from those that the source lists";

    private final List<String> path;
    private final List<Production.DatasetEdge> datasets = new ArrayList<>();
    private final List<Production.ColumnEdge> columns = new ArrayList<>();
    private final List<Production.IndirectEdge> indirect = new ArrayList<>();
    private boolean analysed;
    private @Nullable String problem;

    /** For the dataset at this path below its source. */
    public QueryEdges(List<String> path) {
        this.path = path;
    }

    static Production none(Dataset view, String problem) {
        QueryEdges edges = new QueryEdges(view.pathInSource());
        edges.lacks(problem);
        return edges.toProduction(Producers.ofView(view.id()), view.viewSql());
    }

    /** The view's columns are those that the source lists, whatever the SQL calls them. */
    static Production of(Dataset view, List<String> columnNames, StatementLineage statement) {
        QueryEdges edges = new QueryEdges(view.pathInSource());
        edges.add(statement, columnNames);
        return edges.toProduction(Producers.ofView(view.id()), view.viewSql());
    }

    public void readsFrom(List<String> upstream) {
        datasets.add(new Production.DatasetEdge(upstream, path));
    }

    /** The query's columns go to the given ones by position if they are as many, and else by name. */
    public void add(StatementLineage statement, List<String> columnNames) {
        if (statement.status() == StatementLineage.Status.FAILED) {
            lacks(statement.reason().orElse("not understood"));
            return;
        }
        analysed = true;
        statement.reason().ifPresent(this::lacks);
        statement.reads().stream()
                .map(TableName::parts)
                .filter(read -> !read.equals(path))
                .forEach(this::readsFrom);
        statement.targets().forEach(target -> add(target, columnNames));
        if (!statement.ambiguousColumns().isEmpty()) {
            lacks("a column could belong to more than one table");
        }
    }

    private void add(Target target, List<String> columnNames) {
        boolean byPosition = target.columns().size() == columnNames.size()
                && target.columns().stream().noneMatch(QueryEdges::isWildcard);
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
            if (!column.column().isWildcard()
                    && !column.column().table().parts().equals(path)) {
                indirect.add(new Production.IndirectEdge(
                        nameOf(column.column()),
                        path,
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
                new Production.ColumnName(path, name),
                ColumnRole.valueOf(source.role().name()),
                source.expression().asWritten(),
                source.carriesContent()));
    }

    /** Notes why edges may be missing. The first reason is kept. */
    public void lacks(String what) {
        if (problem == null) {
            problem = what;
        }
    }

    public Production toProduction(String producer, @Nullable String sql) {
        Understanding understanding = problem == null
                ? Understanding.FULL
                : analysed || !datasets.isEmpty() ? Understanding.PARTIAL : Understanding.NONE;
        return new Production(producer, sql, understanding, problem, Instant.now(), datasets, columns, indirect);
    }

    private static boolean isWildcard(OutputColumn output) {
        return output.name().equals(ColumnName.WILDCARD);
    }

    private static Production.ColumnName nameOf(ColumnName column) {
        return new Production.ColumnName(column.table().parts(), column.column());
    }
}
