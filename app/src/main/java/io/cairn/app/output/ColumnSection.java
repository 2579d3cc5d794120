package io.cairn.app.output;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Direction;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A column's type, and the columns one hop up and down. */
final class ColumnSection implements AssetPage.Section {
    private record Neighbour(Column column, ColumnLink link) {}

    private final Column column;
    private final Map<Direction, List<Neighbour>> neighbours = new EnumMap<>(Direction.class);

    ColumnSection(Catalog catalog, Column column) {
        this.column = column;
        for (Direction direction : Direction.values()) {
            List<ColumnLink> links =
                    catalog.edges().columnLinks(List.of(column.id()), direction).getOrDefault(column.id(), List.of());
            Map<Long, Column> ends = catalog.columns()
                    .byIds(links.stream().map(link -> link.end(direction)).toList());
            neighbours.put(
                    direction,
                    links.stream()
                            .map(link -> new Neighbour(requireNonNull(ends.get(link.end(direction))), link))
                            .toList());
        }
    }

    static JsonObject withType(JsonObject json, Column column) {
        return json.with("nativeType", column.nativeType())
                .with("logicalType", column.type().toString())
                .with("nullable", column.nullable())
                .with("defaultValue", column.defaultValue());
    }

    @Override
    public void print(Terminal terminal) {
        AssetPage.printFact(terminal, "Type", column.nativeType() + (column.nullable() ? "" : " not null"));
        AssetPage.printFact(terminal, "Default", column.defaultValue());
        neighbours.forEach((direction, list) -> {
            TextTable table = new TextTable();
            for (Neighbour neighbour : list) {
                ColumnLink link = neighbour.link();
                table.add(
                        neighbour.column().fqn().toString(),
                        Words.of(link.role()),
                        link.role() == ColumnRole.COPY ? "" : Words.excerpt(link.expression(), 70));
            }
            table.printSection(terminal, direction == Direction.UPSTREAM ? "Comes from" : "Goes into");
        });
    }

    @Override
    public void addTo(JsonObject json) {
        withType(json, column);
        neighbours.forEach((direction, list) -> json.with(
                direction == Direction.UPSTREAM ? "sources" : "targets",
                list.stream()
                        .map(neighbour -> AssetPage.identity(neighbour.column())
                                .with("role", neighbour.link().role())
                                .with("expression", neighbour.link().expression()))
                        .toList()));
    }
}
