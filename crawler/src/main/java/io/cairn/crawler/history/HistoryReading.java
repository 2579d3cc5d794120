package io.cairn.crawler.history;

import io.cairn.catalog.history.HistoryPositions;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.catalog.store.Transaction;
import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.logfiles.LogFiles;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.StageLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a source's log files and then its own history, from where one stage of this scope last stopped. */
public final class HistoryReading {
    private static final int MOST_ATTEMPTS = 5;

    private final Crawl crawl;
    private final String stage;
    private final StageLog log;
    private final String scope;

    public HistoryReading(Crawl crawl, String stage, StageLog log) {
        this.crawl = crawl;
        this.stage = stage;
        this.log = log;
        this.scope = digestOfScope(crawl);
    }

    private static String digestOfScope(Crawl crawl) {
        Fingerprint digest = new Fingerprint()
                .add(crawl.connector()
                        .locate(Address.parse(crawl.specification().address()))
                        .database());
        Stream.of(
                        crawl.scope().databases(),
                        crawl.scope().schemas(),
                        crawl.scope().datasets())
                .forEach(filter -> digest.addAll(filter.includes()).addAll(filter.excludes()));
        return digest.toString();
    }

    /** The same for all crawls of a source that cover the same datasets. */
    public String scope() {
        return scope;
    }

    /**
     * A reading that another crawl overtakes starts again from that crawl's positions, with a new consumer.
     *
     * @param atEnd joins the last write
     */
    public HistoryReport read(
            Function<TableResolver, HistoryConsumer> consumers, BiConsumer<Transaction, HistoryReport> atEnd) {
        for (int attempt = 1; ; attempt++) {
            try {
                return attempt(consumers, atEnd);
            } catch (ReplayingSink.Overtaken e) {
                if (attempt == MOST_ATTEMPTS) {
                    throw new CairnException(
                            ErrorCode.CONFLICT,
                            "Other crawls keep reading the same query history. Crawl again when they have ended.",
                            e);
                }
            }
        }
    }

    private HistoryReport attempt(
            Function<TableResolver, HistoryConsumer> consumers, BiConsumer<Transaction, HistoryReport> atEnd) {
        HistoryReport report = new HistoryReport();
        Database database = crawl.catalog().database();
        List<QueryHistory> histories = new ArrayList<>();
        Optional.ofNullable(crawl.specification().queryLog())
                .map(LogFiles::matching)
                .ifPresent(histories::add);
        crawl.session().queryHistory().ifPresent(histories::add);
        if (histories.isEmpty()) {
            database.write(transaction -> atEnd.accept(transaction, report));
            return report;
        }
        HistoryPositions positions =
                new HistoryPositions(database, crawl.source().id(), scope, stage);
        ReplayingSink sink = new ReplayingSink(crawl, positions, consumers, report, log);
        HistoryRequest request = crawl.specification().options().historyLimits().requestAfter(positions.all());
        report.sawAs(
                histories.stream().map(history -> history.read(request, sink)).toList());
        sink.finish(transaction -> atEnd.accept(transaction, report));
        return report;
    }
}
