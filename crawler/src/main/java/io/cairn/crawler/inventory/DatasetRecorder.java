package io.cairn.crawler.inventory;

import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.connectors.spi.SourceTag;
import io.cairn.core.CairnException;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.util.List;

/** Puts a few datasets in the catalog exactly as a crawl would find them. It retires nothing. */
public final class DatasetRecorder implements InventorySink {
    private final InventoryWriter writer;
    private final StageLog log;
    private final ReportedTags tags = new ReportedTags();

    private DatasetRecorder(InventoryWriter writer, StageLog log) {
        this.writer = writer;
        this.log = log;
    }

    public static void record(
            Database database, Source source, Session session, List<List<String>> paths, StageLog log) {
        InventoryWriter writer = InventoryWriter.begin(
                database,
                source,
                session.login(),
                session.serverId().orElse(null),
                InventoryStage.listingScope(Scope.around(paths)));
        DatasetRecorder recorder = new DatasetRecorder(writer, log);
        session.readDatasets(paths, recorder);
        writer.finishWithoutRetiring();
        recorder.tags.store(database, source);
    }

    @Override
    public void containers(List<String> parent, List<ContainerDefinition> children) {
        writer.containers(parent, children);
    }

    @Override
    public void dataset(DatasetDefinition dataset) {
        writer.dataset(dataset);
    }

    @Override
    public void datasetsListed(List<String> container) {
        writer.datasetsListed(container);
    }

    @Override
    public void skipped(List<String> path, String reason) {
        writer.didNotRead(path);
    }

    @Override
    public void failed(List<String> path, CairnException cause) {
        writer.didNotRead(path);
        log.note(Note.Kind.NOT_UNDERSTOOD, cause.getMessage(), Fqn.format(path));
    }

    @Override
    public void tags(List<String> path, List<SourceTag> reported) {
        tags.add(path, reported);
    }
}
