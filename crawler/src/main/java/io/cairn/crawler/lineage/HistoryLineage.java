package io.cairn.crawler.lineage;

import io.cairn.catalog.history.LoggedEdges;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.history.Visibility;
import io.cairn.crawler.Crawl;
import io.cairn.crawler.history.HistoryReading;
import io.cairn.crawler.history.HistoryReport;
import io.cairn.pipelines.runs.StageLog;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Lineage from the statements that the source has run, and from its own record of what they did. */
final class HistoryLineage {
    private HistoryLineage() {}

    static void run(Crawl crawl, StageLog log) {
        HistoryReading reading = new HistoryReading(crawl, LineageStage.NAME, log);
        Optional<Visibility> reported = SourceLineage.run(crawl, log, reading.scope());
        HistoryReport report = reading.read(tables -> new FlowGatherer(crawl, tables), (transaction, found) -> {
            reported.ifPresent(found::join);
            found.coverage().addTo(transaction, crawl.source().id(), reading.scope());
        });
        report.summarize(log, "Lineage from query history", crawl.source().name());
        report.detail(log);
        Database database = crawl.catalog().database();
        List<String> obsolete = new LoggedEdges(database, crawl.source().id()).obsolete(Instant.now());
        if (!obsolete.isEmpty()) {
            new EdgeWriter(
                            database,
                            new SourceNames(database, crawl.source()),
                            LineageOrigin.QUERY_LOG,
                            crawl.run().id())
                    .remove(obsolete);
        }
    }
}
