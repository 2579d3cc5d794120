package io.cairn.crawler.lineage;

import io.cairn.catalog.lineage.Production.ColumnEdge;
import io.cairn.catalog.lineage.Production.ColumnName;
import io.cairn.catalog.lineage.Production.IndirectEdge;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.core.NameCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a passing table out of lineage: what read it is connected to what filled it. */
final class Bypass {
    private static final int LONGEST_CHAIN = 30;

    private final List<String> table;
    private final Collection<Flow> fillers;
    private final NameCase nameCase;
    private final Map<String, List<ColumnEdge>> intoColumn = new HashMap<>();

    /** @param fillers empty if the log does not show the table being made */
    Bypass(List<String> table, Collection<Flow> fillers, NameCase nameCase) {
        this.table = table;
        this.fillers = fillers;
        this.nameCase = nameCase;
        for (Flow filler : fillers) {
            filler.columns()
                    .forEach(edge -> intoColumn
                            .computeIfAbsent(nameCase.key(edge.to().column()), column -> new ArrayList<>())
                            .add(edge));
        }
    }

    Flow of(Flow reader) {
        Set<String> statements = new LinkedHashSet<>();
        Set<List<String>> sources = new LinkedHashSet<>(reader.sources());
        Set<IndirectEdge> indirect = new LinkedHashSet<>();
        String problem =
                fillers.isEmpty() ? "the history does not show what filled a temporary table" : reader.problem();
        for (Flow filler : fillers) {
            filler.statements().stream()
                    .limit(Math.max(0, LONGEST_CHAIN - statements.size()))
                    .forEach(statements::add);
            sources.addAll(filler.sources());
            filler.indirect().stream()
                    .filter(edge -> !isOurs(edge.from().dataset()))
                    .forEach(edge -> indirect.add(new IndirectEdge(edge.from(), reader.target(), edge.clause())));
            problem = problem == null ? filler.problem() : problem;
        }
        statements.addAll(reader.statements());
        sources.removeIf(this::isOurs);
        for (IndirectEdge edge : reader.indirect()) {
            if (isOurs(edge.from().dataset())) {
                origins(edge.from().column(), new HashSet<>())
                        .forEach(origin -> indirect.add(new IndirectEdge(origin.from(), edge.to(), edge.clause())));
            } else {
                indirect.add(edge);
            }
        }
        List<ColumnEdge> columns = reader.columns().stream()
                .flatMap(edge -> through(edge, new HashSet<>()))
                .distinct()
                .toList();
        return new Flow(reader.target(), statements, sources, columns, List.copyOf(indirect), problem);
    }

    private Stream<ColumnEdge> through(ColumnEdge edge, Set<String> visited) {
        if (!isOurs(edge.from().dataset())) {
            return Stream.of(edge);
        }
        if (edge.from().column().equals(Flow.ALL_COLUMNS) && edge.to().column().equals(Flow.ALL_COLUMNS)) {
            return intoColumn.values().stream()
                    .flatMap(List::stream)
                    .filter(first -> !isOurs(first.from().dataset()))
                    .map(first -> join(
                            first,
                            edge,
                            new ColumnName(edge.to().dataset(), first.to().column())));
        }
        return origins(edge.from().column(), visited).stream().map(first -> join(first, edge, edge.to()));
    }

    /** The edges from other tables into a column, also by way of the table's other columns. */
    private List<ColumnEdge> origins(String column, Set<String> visited) {
        if (!visited.add(nameCase.key(column))) {
            return List.of();
        }
        List<ColumnEdge> edges = intoColumn.get(nameCase.key(column));
        List<ColumnEdge> starred = intoColumn.getOrDefault(Flow.ALL_COLUMNS, List.of());
        if (edges == null && starred.size() == 1) {
            ColumnName from = new ColumnName(starred.get(0).from().dataset(), column);
            edges = List.of(new ColumnEdge(from, new ColumnName(table, column), ColumnRole.COPY, column, true));
        }
        List<ColumnEdge> origins = new ArrayList<>();
        for (ColumnEdge edge : edges == null ? List.<ColumnEdge>of() : edges) {
            through(edge, visited).forEach(origins::add);
        }
        return origins;
    }

    /** The stronger role counts, and the last expression that did more than copy. */
    private static ColumnEdge join(ColumnEdge first, ColumnEdge second, ColumnName to) {
        return new ColumnEdge(
                first.from(),
                to,
                first.role().compareTo(second.role()) > 0 ? first.role() : second.role(),
                second.role() == ColumnRole.COPY ? first.expression() : second.expression(),
                first.carriesValues() && second.carriesValues());
    }

    private boolean isOurs(List<String> path) {
        return path.size() == table.size()
                && IntStream.range(0, path.size())
                        .allMatch(part -> nameCase.key(path.get(part)).equals(nameCase.key(table.get(part))));
    }
}
