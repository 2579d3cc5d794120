package io.cairn.crawler.usage;

import io.cairn.catalog.history.HistoryCoverage.Availability;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.usage.UsageSummaries;
import io.cairn.catalog.usage.Usages;
import io.cairn.crawler.Crawl;
import io.cairn.crawler.history.HistoryReading;
import io.cairn.crawler.history.HistoryReport;
import io.cairn.pipelines.runs.StageLog;
import java.time.Instant;
import java.util.List;

/** Counts the reads and writes of a source's datasets. It keeps its own place in the history. */
public final class UsageStage {
    public static final String NAME = "usage";

    private UsageStage() {}

    public static void run(Crawl crawl, StageLog log) {
        HistoryReading reading = new HistoryReading(crawl, NAME, log);
        HistoryReport report =
                reading.read(tables -> new UsageGatherer(crawl, tables, reading.scope()), (transaction, found) -> {});
        report.summarize(log, "Usage", crawl.source().name());

        Database database = crawl.catalog().database();
        boolean seesAll = report.coverage().availability() == Availability.AVAILABLE;
        UsageSummaries summaries = new UsageSummaries(database, crawl.source().id());
        summaries.prune(Instant.now());
        summaries.refresh(seesAll ? idsInScope(crawl) : List.of());
        if (seesAll) {
            log.count(
                    "unreadDatasets",
                    new Usages(database).unread(crawl.source().id(), 0, 0).totalCount());
        }
    }

    private static List<Long> idsInScope(Crawl crawl) {
        List<Dataset> all = crawl.catalog()
                .datasets()
                .page(DatasetFilter.ofSource(crawl.source().id()), null, Integer.MAX_VALUE - 1)
                .items();
        return crawl.inScope(all).stream().map(Dataset::id).toList();
    }
}
