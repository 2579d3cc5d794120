package io.cairn.crawler.inventory;

import io.cairn.catalog.curation.SourceTags;
import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.spi.SourceTag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds the tags that a connector reports until the inventory is stored, and their assets have ids. */
final class ReportedTags {
    private final Map<List<String>, List<SourceTag>> byPath = new HashMap<>();

    void add(List<String> path, List<SourceTag> tags) {
        byPath.put(path, tags);
    }

    void store(Database database, Source source) {
        if (byPath.isEmpty()) {
            return;
        }
        SourceNames names = new SourceNames(database, source);
        Map<Long, Set<SourceTags.Entry>> byHolder = new HashMap<>();
        byPath.forEach((path, tags) -> names.find(path)
                .map(ResolvedDataset::id)
                .or(() -> names.containerId(path))
                .ifPresent(holder -> {
                    Set<SourceTags.Entry> entries = byHolder.computeIfAbsent(holder, unused -> new HashSet<>());
                    for (SourceTag tag : tags) {
                        String column = tag.column();
                        (column == null ? Optional.of(holder) : names.columnId(database.sql(), holder, List.of(column)))
                                .ifPresent(asset ->
                                        entries.add(new SourceTags.Entry(asset, SourceTags.label(tag.name()))));
                    }
                }));
        SourceTags.replace(database, byHolder);
    }
}
