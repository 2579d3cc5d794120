package io.cairn.ingest;

import io.cairn.connectors.load.Strategy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do.
 *
 * @param strategy replace, if it is a full refresh
 * @param sources the datasets read, by the paths that a crawl gives them; empty for a query
 * @param query a query's text with its placeholders bound; to NULL if the cursor is masked or excluded
 * @param targets the target's path, then those of its child tables
 * @param key the key's columns in the target
 * @param isBackfill whether it neither uses nor moves the saved cursor
 * @param lastLoadId the pipeline's last load that the target has committed
 * @param settles whether the run would only return the receipt of that load
 */
public record LoadPlan(
        Strategy strategy,
        List<List<String>> sources,
        @Nullable String query,
        List<List<String>> targets,
        List<String> key,
        @Nullable CursorRange cursor,
        boolean isBackfill,
        List<ColumnFlow> flows,
        List<SchemaChange> changes,
        @Nullable Hold hold,
        @Nullable String lastLoadId,
        boolean settles,
        List<String> warnings) {}
