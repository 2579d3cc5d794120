package io.cairn.graphql.execution;

import graphql.schema.DataFetchingEnvironment;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.dataloader.DataLoader;
import org.dataloader.DataLoaderFactory;
import org.dataloader.MappedBatchLoader;
import org.jspecify.annotations.Nullable;

/** A resolver's way to the store. Keys are gathered from the whole request, read together and remembered. */
public final class Loaders {
    private final Cairn cairn;
    private final DataFetchingEnvironment field;

    public Loaders(Cairn cairn, DataFetchingEnvironment field) {
        this.cairn = cairn;
        this.field = field;
    }

    /** Gives null for a null key. */
    public <K, V> CompletableFuture<V> load(Batch<K, V> batch, @Nullable K key) {
        return key == null
                ? CompletableFuture.completedFuture(null)
                : metered(loader(batch).load(key));
    }

    /** In the order of the keys, without those that have no value. */
    public <K, V> CompletableFuture<List<V>> loadAll(Batch<K, V> batch, List<K> keys) {
        return metered(loader(batch).loadMany(keys))
                .thenApply(values -> values.stream().filter(Objects::nonNull).toList());
    }

    private <K, V> DataLoader<K, V> loader(Batch<K, V> batch) {
        return field.getDataLoaderRegistry().computeIfAbsent(batch.name(), name -> {
            MappedBatchLoader<K, V> read =
                    keys -> CompletableFuture.completedFuture(batch.read().apply(cairn, keys));
            return DataLoaderFactory.newMappedDataLoader(read);
        });
    }

    private <T> CompletableFuture<T> metered(CompletableFuture<T> value) {
        if (value.isDone()) {
            return value;
        }
        Budget budget = Budget.of(field.getGraphQlContext());
        budget.addWaiting();
        CompletableFuture<T> counted = value.whenComplete((result, failure) -> budget.removeWaiting());
        if (budget.roundIsFull()) {
            budget.startRound();
            field.getDataLoaderRegistry().dispatchAll();
        }
        return counted;
    }
}
