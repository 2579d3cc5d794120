package io.cairn.crawler.lineage;

import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.lineage.Production.ColumnEdge;
import io.cairn.catalog.lineage.Production.ColumnName;
import io.cairn.catalog.lineage.Production.DatasetEdge;
import io.cairn.catalog.lineage.Production.IndirectEdge;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.core.Fqn;
import io.cairn.crawler.history.Shapes;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one logged statement, or a chain of them, puts into one table. It holds no values. A column named
 * {@link #ALL_COLUMNS} stands for those of a table whose columns are not known.
 *
 * @param statements in the order in which they ran
 * @param problem what was not understood, if anything
 */
record Flow(
        List<String> target,
        Set<String> statements,
        Set<List<String>> sources,
        List<ColumnEdge> columns,
        List<IndirectEdge> indirect,
        @Nullable String problem) {

    static final String ALL_COLUMNS = io.cairn.lineage.ColumnName.WILDCARD;
    private static final String BETWEEN_STATEMENTS = ";\n";
    private static final int LONGEST_TEXT = 100_000;

    /** Reads back what {@link #toProduction} stored. It has at least one dataset edge. */
    static Flow of(Production stored) {
        return new Flow(
                stored.datasetEdges().get(0).to(),
                new LinkedHashSet<>(List.of(
                        Objects.requireNonNullElse(stored.statement(), "").split(BETWEEN_STATEMENTS, -1))),
                stored.datasetEdges().stream()
                        .map(DatasetEdge::from)
                        .collect(Collectors.toCollection(LinkedHashSet::new)),
                stored.columnEdges(),
                stored.indirectEdges(),
                stored.problem());
    }

    /** The same whenever the same statements connect the same tables. */
    String producer() {
        return new Fingerprint()
                .addAll(statements.stream().map(Shapes::of).sorted().toList())
                .addAll(target)
                .addAll(sources.stream().map(Fqn::format).sorted().toList())
                .toString();
    }

    /** The flow once a statement has given its target another name. */
    Flow into(List<String> renamed, String statement) {
        Set<String> chain = new LinkedHashSet<>(statements);
        chain.add(statement);
        return new Flow(
                renamed,
                chain,
                sources,
                columns.stream()
                        .map(edge -> new ColumnEdge(
                                edge.from(),
                                new ColumnName(renamed, edge.to().column()),
                                edge.role(),
                                edge.expression(),
                                edge.carriesValues()))
                        .toList(),
                indirect.stream()
                        .map(edge -> new IndirectEdge(edge.from(), renamed, edge.clause()))
                        .toList(),
                problem);
    }

    /** The problem, or else the columns that a star hides. */
    Optional<String> gap() {
        return Optional.ofNullable(problem)
                .or(() -> columns.stream().allMatch(Flow::isExact)
                        ? Optional.empty()
                        : Optional.of("* covers a table whose columns are not known"));
    }

    /** Empty if nothing flows. A table that feeds itself is no edge, but one of its columns that feeds another is. */
    Optional<Production> toProduction(String producer, Instant seenAt) {
        List<DatasetEdge> datasets = sources.stream()
                .filter(source -> !source.equals(target))
                .map(source -> new DatasetEdge(source, target))
                .toList();
        List<ColumnEdge> exact = columns.stream()
                .filter(edge -> isExact(edge) && !edge.from().equals(edge.to()))
                .toList();
        if (datasets.isEmpty() && exact.isEmpty()) {
            return Optional.empty();
        }
        String text = String.join(BETWEEN_STATEMENTS, statements);
        return Optional.of(new Production(
                producer,
                text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text,
                gap().isEmpty() ? Understanding.FULL : Understanding.PARTIAL,
                gap().orElse(null),
                seenAt,
                datasets,
                exact,
                indirect.stream()
                        .filter(edge -> !edge.from().column().equals(ALL_COLUMNS)
                                && !edge.from().dataset().equals(target))
                        .toList()));
    }

    /** A rough measure of the memory that it takes, in edges. */
    int weight() {
        return 5
                + sources.size()
                + columns.size()
                + indirect.size()
                + statements.stream().mapToInt(String::length).sum() / 200;
    }

    private static boolean isExact(ColumnEdge edge) {
        return !edge.from().column().equals(ALL_COLUMNS) && !edge.to().column().equals(ALL_COLUMNS);
    }
}
