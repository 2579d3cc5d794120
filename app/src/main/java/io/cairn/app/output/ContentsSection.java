package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Curation;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is directly in a source, database or schema. */
final class ContentsSection implements AssetPage.Section {
    private final List<Asset> contents = new ArrayList<>();
    private final Map<Long, Curation> curations;

    ContentsSection(Catalog catalog, Container container) {
        List<Long> id = List.of(container.id());
        catalog.containers().childrenOf(id).values().forEach(contents::addAll);
        catalog.datasets().inContainers(id).values().forEach(contents::addAll);
        curations = catalog.curations().of(contents.stream().map(Asset::id).toList());
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        for (Asset asset : contents) {
            table.add(
                    Fqn.quote(asset.name()),
                    Words.kindOf(asset),
                    Words.excerpt(curationOf(asset).descriptionOr(asset.comment()), 70));
        }
        table.printSection(terminal, "Contents");
    }

    @Override
    public void addTo(JsonObject json) {
        json.with(
                "contents",
                contents.stream()
                        .map(asset -> AssetPage.described(asset, curationOf(asset)))
                        .toList());
    }

    private Curation curationOf(Asset asset) {
        return curations.getOrDefault(asset.id(), Curation.NONE);
    }
}
