package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Columns, and the fields nested in them. */
@Controller
final class ColumnController {
    private static final Batch<Long, ColumnTree> TREE = new Batch<>(
            "columnTree",
            (cairn, ids) -> cairn.catalog().columns().ofDatasets(ids).entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> new ColumnTree(entry.getValue()))));

    private final Catalog catalog;

    ColumnController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    @Nullable
    Column column(@Argument String fqn) {
        return catalog.assets().column(Fqn.parse(fqn)).orElse(null);
    }

    @SchemaMapping
    CompletableFuture<List<Column>> columns(Dataset dataset, Loaders loaders) {
        return loaders.load(TREE, dataset.id()).thenApply(tree -> tree.under(List.of()));
    }

    @SchemaMapping
    CompletableFuture<Connection<Column>> columnList(
            Dataset dataset, @Argument @Nullable String text, Paging paging, Loaders loaders) {
        String wanted = text == null ? "" : text.strip().toLowerCase(Locale.ROOT);
        return loaders.load(TREE, dataset.id())
                .thenApply(tree -> paging.byPosition(tree.depthFirst(List.of())
                        .filter(column -> column.name().toLowerCase(Locale.ROOT).contains(wanted))
                        .toList()));
    }

    @SchemaMapping
    CompletableFuture<Dataset> dataset(Column column, Loaders loaders) {
        return loaders.load(Reads.DATASET, column.datasetId());
    }

    @SchemaMapping
    String logicalType(Column column) {
        return column.type().toString();
    }

    @SchemaMapping
    CompletableFuture<List<Column>> fields(Column column, Loaders loaders) {
        return loaders.load(TREE, column.datasetId()).thenApply(tree -> tree.under(column.path()));
    }

    @SchemaMapping
    CompletableFuture<@Nullable Column> parent(Column column, Loaders loaders) {
        return loaders.load(TREE, column.datasetId()).thenApply(tree -> tree.parentOf(column));
    }
}
