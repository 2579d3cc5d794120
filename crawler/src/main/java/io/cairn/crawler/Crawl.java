package io.cairn.crawler;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Source;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.ContainerKind;
import io.cairn.pipelines.CrawlSpecification;
import io.cairn.pipelines.runs.Run;
import java.util.ArrayList;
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
        Set<Long> schemas = new HashSet<>();
        List<Long> level = List.of(source.id());
        while (!level.isEmpty()) {
            included.addAll(level);
            List<Long> below = new ArrayList<>();
            catalog.containers().childrenOf(level).forEach((parent, children) -> {
                for (Container child : children) {
                    if (schemas.contains(parent)
                            ? scope.includesNestedSchema(child.name())
                            : scope.includes(child.kind(), child.name())) {
                        below.add(child.id());
                        if (child.kind() == ContainerKind.SCHEMA) {
                            schemas.add(child.id());
                        }
                    }
                }
            });
            level = below;
        }
        return datasets.stream()
                .filter(dataset -> included.contains(dataset.containerId()) && scope.includesDataset(dataset.name()))
                .toList();
    }
}
