package io.cairn.connectors.spi;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.ReportedLineage;
import io.cairn.core.CairnException;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.Optional;

/** An open connection to a source. It only reads, under a statement time limit. Used by one thread at a time. */
public interface Session extends AutoCloseable {
    /** Who the source takes us for; empty where it has no logins. Only a login that saw an asset can retire it. */
    default String login() {
        return "";
    }

    /** The server's own id, if it has one and tells it. Clones share it. */
    default Optional<String> serverId() {
        return Optional.empty();
    }

    /**
     * Streams everything in scope to the sink, in a number of queries that does not grow with the number of tables.
     *
     * @throws CairnException if the listing cannot go on; nothing is then retired
     */
    void readInventory(Scope scope, InventorySink sink);

    /** Access to the rows of a dataset that this source listed, for samples and profiles; empty if it gives none. */
    default Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return Optional.empty();
    }

    /** The source's own record of the statements that it has run; empty if it keeps none. */
    default Optional<QueryHistory> queryHistory() {
        return Optional.empty();
    }

    /** The lineage that the source records by itself; empty if it records none. */
    default Optional<ReportedLineage> reportedLineage() {
        return Optional.empty();
    }

    /** Whether the source bills for the time that queries take. A deep crawl then has a smaller budget by default. */
    default boolean isMetered() {
        return false;
    }

    /** Why the rows of datasets of this kind are left alone, as a phrase for the report; empty if they are read. */
    default Optional<String> reasonNotToRead(DatasetKind kind) {
        return Optional.empty();
    }

    /** How to replay the source's statements, whether they come from its own record or from log files. */
    default QueryConventions queryConventions() {
        return QueryConventions.STANDARD;
    }

    /** What this login lacks for crawling the scope. Query history is judged by reading it, and need not be listed. */
    default List<AccessGap> accessGaps(Scope scope) {
        return List.of();
    }

    /**
     * Reports these datasets as {@link #readInventory} would, with the containers above them. It may report others
     * too. Loads call it to put their sources and targets in the catalog.
     */
    default void readDatasets(List<List<String>> paths, InventorySink sink) {
        readInventory(Scope.around(paths), sink);
    }

    /** Stops the query under way, at the source too. Called from another thread, repeatedly, until the session is closed. */
    default void cancel() {}

    @Override
    void close();
}
