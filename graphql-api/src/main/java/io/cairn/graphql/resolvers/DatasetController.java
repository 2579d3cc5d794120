package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Datasets, and what their source says of them. */
@Controller
final class DatasetController {
    /** A key, with the full name of the dataset that it refers to. */
    public record Key(
            KeyDefinition.Kind kind,
            @Nullable String name,
            List<String> columns,
            @Nullable Fqn referencedFqn,
            List<String> referencedColumns) {}

    /** A table that is folded into a dataset. */
    public record Partition(String fqn, String name) {}

    /** A further fact from the source. */
    public record Property(String name, String value) {}

    private static final Batch<Long, List<KeyDefinition>> KEYS =
            new Batch<>("keys", (cairn, ids) -> cairn.catalog().datasets().keysOf(ids));
    private static final Batch<Long, List<List<String>>> PARTITIONS =
            new Batch<>("partitions", (cairn, ids) -> cairn.catalog().datasets().partitionsOf(ids));
    private static final Batch<Long, List<Map.Entry<String, String>>> PROPERTIES =
            new Batch<>("properties", (cairn, ids) -> cairn.catalog().datasets().propertiesOf(ids));
    private static final Batch<Fqn, Dataset> NAMED = new Batch<>(
            "datasetNamed", (cairn, names) -> cairn.catalog().datasets().byNames(names));

    private final Catalog catalog;

    DatasetController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    @Nullable
    Dataset dataset(@Argument String fqn) {
        return catalog.assets().dataset(Fqn.parse(fqn)).orElse(null);
    }

    @QueryMapping
    Connection<Dataset> datasets(
            @Argument @Nullable String source,
            @Argument @Nullable DatasetKind kind,
            @Argument @Nullable Boolean includeRetired,
            Paging paging) {
        Fqn after = paging.after(Fqn::parse);
        Long sourceId = source == null
                ? null
                : catalog.assets().container(Fqn.of(source)).map(Container::id).orElse(null);
        if (source != null && sourceId == null) {
            return paging.empty();
        }
        DatasetFilter filter =
                new DatasetFilter(sourceId, null, kind, Objects.requireNonNullElse(includeRetired, false));
        return paging.keyed(catalog.datasets().page(filter, after, paging.size()), Dataset::fqn);
    }

    @SchemaMapping
    CompletableFuture<Container> source(Dataset dataset, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, dataset.sourceId());
    }

    @SchemaMapping
    CompletableFuture<Container> container(Dataset dataset, Loaders loaders) {
        return loaders.load(Reads.CONTAINER, dataset.containerId());
    }

    @SchemaMapping
    CompletableFuture<List<Key>> keys(Dataset dataset, Loaders loaders) {
        return loaders.load(KEYS, dataset.id())
                .thenApply(keys -> keys.stream().map(key -> toKey(dataset, key)).toList());
    }

    @SchemaMapping
    CompletableFuture<@Nullable Dataset> referencedDataset(Key key, Loaders loaders) {
        return loaders.load(NAMED, key.referencedFqn());
    }

    @SchemaMapping
    CompletableFuture<Connection<Partition>> partitions(Dataset dataset, Paging paging, Loaders loaders) {
        return loaders.load(PARTITIONS, dataset.id())
                .thenApply(paths -> paths.stream()
                        .map(path -> inSourceOf(dataset, path))
                        .map(fqn -> new Partition(fqn.toString(), fqn.name()))
                        .toList())
                .thenApply(all -> paging.byName(all, Partition::fqn));
    }

    @SchemaMapping
    CompletableFuture<List<Property>> properties(Dataset dataset, Loaders loaders) {
        return loaders.load(PROPERTIES, dataset.id())
                .thenApply(entries -> entries.stream()
                        .map(entry -> new Property(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private static Key toKey(Dataset dataset, KeyDefinition key) {
        Fqn referenced = key.referencedPath().isEmpty() ? null : inSourceOf(dataset, key.referencedPath());
        return new Key(key.kind(), key.name(), key.columns(), referenced, key.referencedColumns());
    }

    private static Fqn inSourceOf(Dataset dataset, List<String> path) {
        return Fqn.of(dataset.fqn().parts().get(0)).resolve(path);
    }
}
