package io.cairn.services;

import io.cairn.catalog.Catalog;
import io.cairn.connectors.Connectors;
import io.cairn.crawler.Crawler;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.runs.RunQueue;
import io.cairn.pipelines.runs.Runs;
import io.cairn.pipelines.runs.StageReports;
import io.cairn.pipelines.secrets.Secrets;
import io.cairn.services.impact.ImpactAnalysis;

/** An open home, with everything wired. Thread-safe. */
public final class Cairn implements AutoCloseable {
    private final Home home;
    private final Catalog catalog;
    private final Secrets secrets;
    private final RunQueue queue;

    private Cairn(Home home, Catalog catalog) {
        this.home = home;
        this.catalog = catalog;
        this.secrets = new Secrets(catalog.database(), home.keyFile());
        this.queue =
                new RunQueue(catalog.database(), new Crawler(catalog, Connectors.builtIn(), secrets, home.kindsFile()));
    }

    /** Creates or migrates the store if need be, and closes the records of runs whose process died. */
    public static Cairn open(Home home) {
        Cairn cairn = new Cairn(home, home.openCatalog());
        try {
            cairn.runs().failAbandoned();
        } catch (RuntimeException e) {
            cairn.close();
            throw e;
        }
        return cairn;
    }

    public Home home() {
        return home;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Pipelines pipelines() {
        return new Pipelines(catalog.database());
    }

    public Runs runs() {
        return new Runs(catalog.database());
    }

    public StageReports stageReports() {
        return new StageReports(catalog.database());
    }

    public RunQueue queue() {
        return queue;
    }

    public Registration registration() {
        return new Registration(catalog.database(), secrets);
    }

    public AssetSearch search() {
        return new AssetSearch(catalog);
    }

    public ImpactAnalysis impact() {
        return new ImpactAnalysis(catalog, pipelines());
    }

    public LineageWalk lineage() {
        return new LineageWalk(catalog.edges());
    }

    @Override
    public void close() {
        try (catalog) {
            queue.close();
        }
    }
}
