package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A dataset's size, properties and partitions. */
final class DatasetSection implements AssetPage.Section {
    private final Dataset dataset;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<String> partitions;

    DatasetSection(Catalog catalog, Dataset dataset) {
        this.dataset = dataset;
        List<Long> id = List.of(dataset.id());
        catalog.datasets().propertiesOf(id).values().stream()
                .flatMap(List::stream)
                .forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
        partitions = catalog.datasets().partitionsOf(id).values().stream()
                .flatMap(List::stream)
                .map(Fqn::format)
                .toList();
    }

    @Override
    public void print(Terminal terminal) {
        StringJoiner size = new StringJoiner(", ");
        if (dataset.estimatedRows() != null) {
            size.add(Words.count(dataset.estimatedRows(), "row"));
        }
        if (dataset.estimatedBytes() != null) {
            size.add(Words.bytes(dataset.estimatedBytes()));
        }
        AssetPage.printFact(terminal, "Estimated size", size.toString());
        AssetPage.printFact(terminal, "Partitions", partitions.isEmpty() ? null : Words.number(partitions.size()));
        properties.forEach((name, value) -> AssetPage.printFact(terminal, name, value));
        AssetPage.printFact(
                terminal, "Schema version", dataset.schemaVersion() > 1 ? Words.number(dataset.schemaVersion()) : null);
    }

    @Override
    public void addTo(JsonObject json) {
        json.with("estimatedRows", dataset.estimatedRows())
                .with("estimatedBytes", dataset.estimatedBytes())
                .with("schemaVersion", dataset.schemaVersion())
                .with("properties", properties)
                .with("partitions", partitions);
    }
}
