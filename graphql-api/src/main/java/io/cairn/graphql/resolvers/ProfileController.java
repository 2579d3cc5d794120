package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** What deep crawls measured. */
@Controller
final class ProfileController {
    private static final Batch<Long, DatasetProfile> OF_DATASET = new Batch<>(
            "datasetProfile", (cairn, ids) -> cairn.catalog().profiles().ofDatasets(ids));
    private static final Batch<Long, ColumnProfile> OF_COLUMN = new Batch<>(
            "columnProfile", (cairn, ids) -> cairn.catalog().profiles().ofColumns(ids));
    private static final Batch<Long, List<DatasetProfile>> DATASET_HISTORY = new Batch<>(
            "datasetProfiles", (cairn, ids) -> cairn.catalog().profiles().datasetHistory(ids));
    private static final Batch<Long, List<ColumnProfile>> COLUMN_HISTORY = new Batch<>(
            "columnProfiles", (cairn, ids) -> cairn.catalog().profiles().columnHistory(ids));

    @SchemaMapping
    CompletableFuture<@Nullable DatasetProfile> profile(Dataset dataset, Loaders loaders) {
        return loaders.load(OF_DATASET, dataset.id());
    }

    @SchemaMapping
    CompletableFuture<@Nullable ColumnProfile> profile(Column column, Loaders loaders) {
        return loaders.load(OF_COLUMN, column.id());
    }

    @SchemaMapping
    CompletableFuture<Connection<DatasetProfile>> profileHistory(Dataset dataset, Paging paging, Loaders loaders) {
        return loaders.load(DATASET_HISTORY, dataset.id())
                .thenApply(all -> paging.byNumber(all, ProfileController::newestFirst));
    }

    @SchemaMapping
    CompletableFuture<Connection<ColumnProfile>> profileHistory(Column column, Paging paging, Loaders loaders) {
        return loaders.load(COLUMN_HISTORY, column.id())
                .thenApply(all -> paging.byNumber(all, profile -> newestFirst(profile.dataset())));
    }

    private static long newestFirst(DatasetProfile profile) {
        return -profile.profiledAt().toEpochMilli();
    }

    @SchemaMapping
    @Nullable
    String min(ColumnProfile profile) {
        return profile.figures().min();
    }

    @SchemaMapping
    @Nullable
    String max(ColumnProfile profile) {
        return profile.figures().max();
    }

    @SchemaMapping
    @Nullable
    String mean(ColumnProfile profile) {
        return profile.figures().mean();
    }

    @SchemaMapping
    @Nullable
    String deviation(ColumnProfile profile) {
        return profile.figures().deviation();
    }

    @SchemaMapping
    @Nullable
    Long unmeasuredCount(ColumnProfile profile) {
        return profile.figures().unmeasuredCount();
    }

    @SchemaMapping
    Figures.@Nullable Lengths lengths(ColumnProfile profile) {
        return profile.figures().lengths();
    }

    @SchemaMapping
    List<Figures.Quantile> quantiles(ColumnProfile profile) {
        return profile.figures().quantiles();
    }

    @SchemaMapping
    List<Figures.Bucket> histogram(ColumnProfile profile) {
        return profile.figures().histogram();
    }

    @SchemaMapping
    List<Figures.FrequentValue> frequentValues(ColumnProfile profile) {
        return profile.figures().frequentValues();
    }
}
