package io.cairn.crawler;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.search.Follower;
import io.cairn.connectors.Connectors;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.crawler.deep.DeepStages;
import io.cairn.crawler.inventory.InventoryStage;
import io.cairn.crawler.lineage.LineageStage;
import io.cairn.crawler.usage.UsageStage;
import io.cairn.pipelines.CrawlSpecification;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.PipelineRunner;
import io.cairn.pipelines.runs.RunContext;
import io.cairn.pipelines.secrets.Secrets;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Crawls a source. The inventory must succeed; a later stage that fails stops no other. */
public final class Crawler implements PipelineRunner {
    private final Catalog catalog;
    private final Connectors connectors;
    private final Secrets secrets;
    private final Path kindsFile;

    /** The file, if it exists, has the user's own kinds of sensitive data. */
    public Crawler(Catalog catalog, Connectors connectors, Secrets secrets, Path kindsFile) {
        this.catalog = catalog;
        this.connectors = connectors;
        this.secrets = secrets;
        this.kindsFile = kindsFile;
    }

    @Override
    public void run(Pipeline pipeline, RunContext context) {
        CrawlSpecification specification = pipeline.specification();
        Address stored = Address.parse(specification.address());
        Address address =
                specification.secret() == null ? stored : stored.withParameters(secrets.reveal(specification.secret()));
        Connector connector = connectors.forAddress(address);
        Source source = catalog.sources().byId(pipeline.sourceId()).orElseThrow();
        Location location = connector.locate(address);
        try (Session session = connector.open(address);
                Follower ignored = catalog.search().follow()) {
            Scope scope =
                    specification.scope().within(location).withoutDatabases(databasesOfOtherSources(source, location));
            Crawl crawl = new Crawl(catalog, source, connector, session, scope, specification, context.run());
            context.requiredStage(InventoryStage.NAME, log -> InventoryStage.run(crawl, log));
            context.stage(LineageStage.NAME, log -> LineageStage.run(crawl, log));
            DeepStages.followChanges(crawl);
            if (specification.deep()) {
                DeepStages.run(crawl, context, () -> connector.open(address), kindsFile);
                context.stage(UsageStage.NAME, log -> UsageStage.run(crawl, log));
            }
        }
    }

    /** Crawling them here as well would put them in the catalog twice. */
    private Set<String> databasesOfOtherSources(Source source, Location location) {
        return catalog.sources().addresses().stream()
                .filter(address -> address.server().equals(location.server()) && address.sourceId() != source.id())
                .flatMap(address -> Stream.ofNullable(address.database()))
                .collect(Collectors.toSet());
    }
}
