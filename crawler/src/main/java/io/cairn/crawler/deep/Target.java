package io.cairn.crawler.deep;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A catalogued dataset in the form that connectors and the profiler take.
 *
 * @param columnIds of the top-level columns, by name
 */
record Target(DatasetDefinition definition, Map<String, Long> columnIds) {
    static Target read(Catalog catalog, Dataset dataset) {
        List<Long> id = List.of(dataset.id());
        Map<List<String>, List<Column>> byParent =
                catalog.columns().ofDatasets(id).getOrDefault(dataset.id(), List.of()).stream()
                        .collect(Collectors.groupingBy(
                                column -> column.path().subList(0, column.path().size() - 1)));
        DatasetDefinition.Builder builder = DatasetDefinition.builder(dataset.pathInSource(), dataset.kind())
                .estimatedRows(dataset.estimatedRows())
                .estimatedBytes(dataset.estimatedBytes());
        under(List.of(), byParent).forEach(builder::column);
        catalog.datasets().keysOf(id).values().stream().flatMap(List::stream).forEach(builder::key);
        catalog.datasets().propertiesOf(id).values().stream()
                .flatMap(List::stream)
                .forEach(property -> builder.property(property.getKey(), property.getValue()));
        return new Target(
                builder.build(),
                byParent.getOrDefault(List.of(), List.of()).stream()
                        .collect(Collectors.toMap(Column::name, Column::id)));
    }

    private static List<ColumnDefinition> under(List<String> parent, Map<List<String>, List<Column>> byParent) {
        return byParent.getOrDefault(parent, List.of()).stream()
                .map(column -> ColumnDefinition.of(column.name(), column.nativeType(), column.type())
                        .withFields(under(column.path(), byParent)))
                .toList();
    }

    long idOf(String column) {
        return requireNonNull(columnIds.get(column));
    }
}
