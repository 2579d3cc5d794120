package io.cairn.crawler.inventory;

import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.SourceTag;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Passes what a connector reports to the catalog, and what it leaves out to the stage's log. */
final class StoringSink implements InventorySink {
    private static final String OF_ANOTHER_SOURCE =
            "catalogued under another source; to crawl it here, join the two with `cairn source merge`";

    private final Crawl crawl;
    private final InventoryWriter writer;
    private final StageLog log;
    private final ReportedTags tags = new ReportedTags();
    private long datasets;
    private long columns;
    private long partitions;
    private long skipped;
    private long failed;
    private long nanosStoring;

    StoringSink(Crawl crawl, InventoryWriter writer, StageLog log) {
        this.crawl = crawl;
        this.writer = writer;
        this.log = log;
    }

    @Override
    public void containers(List<String> parent, List<ContainerDefinition> children) {
        log.progress(() -> "listing " + crawl.nameOf(parent));
        store(() -> writer.containers(parent, children));
    }

    @Override
    public void dataset(DatasetDefinition dataset) {
        try {
            store(() -> writer.dataset(dataset));
        } catch (CairnException e) {
            if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
            failed(dataset.path(), e);
            return;
        }
        datasets++;
        columns += dataset.columns().size();
        partitions += dataset.partitions().size();
        log.progress(() -> String.format(
                Locale.ROOT,
                "%,d datasets and %,d columns, now in %s",
                datasets,
                columns,
                crawl.nameOf(dataset.containerPath())));
    }

    @Override
    public void datasetsListed(List<String> container) {
        writer.datasetsListed(container);
    }

    @Override
    public void skipped(List<String> path, String reason) {
        skipped++;
        writer.didNotRead(path);
        boolean elsewhere = path.size() == 1 && crawl.scope().isLeftToAnotherSource(path.get(0));
        log.note(Note.Kind.SKIPPED, elsewhere ? OF_ANOTHER_SOURCE : reason, crawl.nameOf(path));
    }

    @Override
    public void failed(List<String> path, CairnException cause) {
        failed++;
        writer.didNotRead(path);
        log.note(Note.Kind.FAILED, cause.getMessage(), crawl.nameOf(path));
    }

    @Override
    public void tags(List<String> path, List<SourceTag> reported) {
        tags.add(path, reported);
    }

    @Override
    public void notice(List<String> path, String remark) {
        log.note(Note.Kind.NOTICE, remark, crawl.nameOf(path));
    }

    /** Call it when the inventory has been stored. */
    void storeTags() {
        tags.store(crawl.catalog().database(), crawl.source());
    }

    Duration timeStoring() {
        return Duration.ofNanos(nanosStoring);
    }

    void addCounts() {
        log.count("skipped", skipped);
        log.count("failed", failed);
        log.count("datasets", datasets);
        log.count("columns", columns);
        log.count("partitions", partitions);
    }

    private void store(Runnable step) {
        long start = System.nanoTime();
        step.run();
        nanosStoring += System.nanoTime() - start;
    }
}
