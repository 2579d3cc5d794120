package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Dataset;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.loads.LoadLinks;
import java.util.List;

/** The loads that write and read a dataset. */
final class LoadsSection implements AssetPage.Section {
    private final List<String> writers;
    private final List<String> readers;

    LoadsSection(Catalog catalog, Dataset dataset) {
        writers = names(catalog, dataset, LoadLinks.End.OUTPUT);
        readers = names(catalog, dataset, LoadLinks.End.INPUT);
    }

    private static List<String> names(Catalog catalog, Dataset dataset, LoadLinks.End end) {
        List<Long> ids = new LoadLinks(catalog.database())
                .pipelinesOf(List.of(dataset.id()), end)
                .getOrDefault(dataset.id(), List.of());
        return new Pipelines(catalog.database())
                .byIds(ids).values().stream().map(Pipeline::name).sorted().toList();
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        writers.forEach(name -> table.add(name, "writes it"));
        readers.forEach(name -> table.add(name, "reads it"));
        table.printSection(terminal, "Loads");
    }

    @Override
    public void addTo(JsonObject json) {
        json.with("loadedBy", writers).with("readByLoads", readers);
    }
}
