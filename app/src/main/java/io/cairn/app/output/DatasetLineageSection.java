package io.cairn.app.output;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.Evidence;
import io.cairn.catalog.model.LineageOrigin;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The datasets one hop up and down, and a view's SQL with what of it was not understood. */
final class DatasetLineageSection implements AssetPage.Section {
    private record Neighbour(Dataset dataset, List<LineageOrigin> origins) {}

    private final Dataset dataset;
    private final Map<Direction, List<Neighbour>> neighbours = new EnumMap<>(Direction.class);
    private final @Nullable String problem;

    DatasetLineageSection(Catalog catalog, Dataset dataset) {
        this.dataset = dataset;
        for (Direction direction : Direction.values()) {
            List<DatasetLink> links = catalog.edges()
                    .datasetLinks(List.of(dataset.id()), direction)
                    .getOrDefault(dataset.id(), List.of());
            Map<Long, Dataset> ends = catalog.datasets()
                    .byIds(links.stream().map(link -> link.end(direction)).toList());
            neighbours.put(
                    direction,
                    links.stream()
                            .map(link -> new Neighbour(requireNonNull(ends.get(link.end(direction))), link.origins()))
                            .sorted(Comparator.comparing(
                                    neighbour -> neighbour.dataset().fqn().toString()))
                            .toList());
        }
        Evidence evidence = catalog.edges().viewEvidence(List.of(dataset)).get(dataset.id());
        problem = evidence == null ? null : evidence.problem();
    }

    @Override
    public void print(Terminal terminal) {
        neighbours.forEach((direction, list) -> {
            TextTable table = new TextTable();
            for (Neighbour neighbour : list) {
                table.add(
                        neighbour.dataset().fqn().toString(),
                        Words.kindOf(neighbour.dataset()) + (neighbour.dataset().retired() ? ", retired" : ""),
                        neighbour.origins().stream().map(Words::of).collect(Collectors.joining(", ", "(from: ", ")")));
            }
            table.printSection(terminal, direction == Direction.UPSTREAM ? "Upstream" : "Downstream");
        });
        if (dataset.viewSql() != null) {
            terminal.line(
                    "\nSQL\n" + dataset.viewSql().stripTrailing().indent(2).stripTrailing());
        }
        if (problem != null) {
            terminal.line("\nLineage is incomplete: " + problem);
        }
    }

    @Override
    public void addTo(JsonObject json) {
        neighbours.forEach((direction, list) -> json.with(
                Words.of(direction),
                list.stream()
                        .map(neighbour -> AssetPage.identity(neighbour.dataset())
                                .with(
                                        "origins",
                                        neighbour.origins().stream()
                                                .map(Enum::name)
                                                .toList()))
                        .toList()));
        json.with("viewSql", dataset.viewSql()).with("lineageProblem", problem);
    }
}
