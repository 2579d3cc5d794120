package io.cairn.crawler;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Source;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.pipelines.CrawlSpecification;
import io.cairn.pipelines.runs.Run;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the stages of one crawl share. */
public record Crawl(
        Catalog catalog,
        Source source,
        Connector connector,
        Session session,
        Scope scope,
        CrawlSpecification specification,
        Run run) {
    /** The qualified name of a path below the source, as text. */
    public String nameOf(List<String> path) {
        return source.fqn().resolve(path).toString();
    }

    /** Those of the datasets that the scope includes, with all the containers above them. */
    public List<Dataset> inScope(List<Dataset> datasets) {
        Set<Long> included = new HashSet<>();
        List<Long> level = List.of(source.id());
        while (!level.isEmpty()) {
            included.addAll(level);
            level = catalog.containers().childrenOf(level).values().stream()
                    .flatMap(List::stream)
                    .filter(container -> scope.includes(container.kind(), container.name()))
                    .map(Container::id)
                    .toList();
        }
        return datasets.stream()
                .filter(dataset -> included.contains(dataset.containerId()) && scope.includesDataset(dataset.name()))
                .toList();
    }
}
