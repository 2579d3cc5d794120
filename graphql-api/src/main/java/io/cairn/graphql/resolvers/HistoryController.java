package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.SchemaVersion;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** The versions of a dataset's schema. */
@Controller
final class HistoryController {
    private static final Batch<Long, List<SchemaVersion>> HISTORY = new Batch<>(
            "history", (cairn, ids) -> cairn.catalog().schemaHistory().of(ids));

    @SchemaMapping
    CompletableFuture<Connection<SchemaVersion>> schemaHistory(Dataset dataset, Paging paging, Loaders loaders) {
        return loaders.load(HISTORY, dataset.id())
                .thenApply(all -> paging.byNumber(all, HistoryController::newestFirst));
    }

    private static long newestFirst(SchemaVersion version) {
        return -version.version();
    }
}
