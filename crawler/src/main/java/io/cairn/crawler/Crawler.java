package io.cairn.crawler;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.search.Follower;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.crawler.deep.DeepStages;
import io.cairn.crawler.inventory.InventoryStage;
import io.cairn.crawler.lineage.LineageStage;
import io.cairn.crawler.usage.UsageStage;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.CrawlSpecification;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.PipelineSpecification;
import io.cairn.pipelines.resources.Endpoint;
import io.cairn.pipelines.resources.Resolver;
import io.cairn.pipelines.resources.SourceMatch;
import io.cairn.pipelines.runs.PipelineRunner;
import io.cairn.pipelines.runs.RunContext;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Crawls a source. The inventory must succeed; a later stage that fails stops no other. */
public final class Crawler implements PipelineRunner {
    private final Catalog catalog;
    private final Supplier<Resolver> resolver;
    private final Path kindsFile;

    /** The file, if it exists, has the user's own kinds of sensitive data. */
    public Crawler(Catalog catalog, Supplier<Resolver> resolver, Path kindsFile) {
        this.catalog = catalog;
        this.resolver = resolver;
        this.kindsFile = kindsFile;
    }

    @Override
    public void run(Pipeline pipeline, RunContext context) {
        Resolver resources = resolver.get();
        Endpoint endpoint = resources.source(pipeline);
        Location location = endpoint.location();
        CrawlSpecification specification =
                new CrawlSpecification(endpoint.address().toString(), withinLimits(pipeline.specification()));
        Supplier<Session> connect = () -> {
            context.stop().check();
            Session opened = endpoint.connector().open(endpoint.address());
            context.stop().onRaise(opened::cancel);
            return opened;
        };
        try (Session session = connect.get();
                Follower ignored = catalog.search().follow()) {
            Source source = SourceMatch.ofPipeline(catalog.database(), pipeline, endpoint);
            Set<String> leftOut = new HashSet<>(databasesOfOtherSources(source, location));
            resources
                    .access()
                    .storeDatabaseAt(endpoint.connector(), location)
                    .filter(store -> location.database() == null)
                    .ifPresent(leftOut::add);
            Scope scope = specification.scope().within(location).withoutDatabases(leftOut);
            Crawl crawl =
                    new Crawl(catalog, source, endpoint.connector(), session, scope, specification, context.run());
            context.requiredStage(InventoryStage.NAME, log -> InventoryStage.run(crawl, log));
            context.stage(LineageStage.NAME, log -> LineageStage.run(crawl, log));
            DeepStages.followChanges(crawl);
            if (specification.deep()) {
                DeepStages.run(crawl, context, connect, kindsFile);
                context.stage(UsageStage.NAME, log -> UsageStage.run(crawl, log));
            }
        }
    }

    private static CrawlOptions withinLimits(PipelineSpecification specification) {
        CrawlOptions options = specification.crawlOptions();
        return specification
                .coreLimit()
                .map(cores -> options.withProfile(options.profile().withAtMostThreads(cores)))
                .orElse(options);
    }

    /** Crawling them here as well would put them in the catalog twice. */
    private Set<String> databasesOfOtherSources(Source source, Location location) {
        return catalog.sources().addresses().stream()
                .filter(address -> address.server().equals(location.server()) && address.sourceId() != source.id())
                .flatMap(address -> Stream.ofNullable(address.database()))
                .collect(Collectors.toSet());
    }
}
