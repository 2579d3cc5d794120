package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Page;
import io.cairn.catalog.model.Tag;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Sensitive columns, the way their tags came, and people's decisions on them. */
@Controller
final class ClassificationController {
    private static final Batch<Tag.Inheritance, List<Column>> PATH =
            new Batch<>("tagPath", (cairn, steps) -> paths(cairn.catalog(), steps));
    private static final Batch<Long, List<String>> REJECTED = new Batch<>(
            "rejectedTags", (cairn, ids) -> cairn.catalog().sensitiveColumns().rejectedTags(ids));
    private static final Batch<String, Boolean> SENSITIVE = new Batch<>(
            "sensitiveTag", (cairn, tags) -> cairn.catalog().sensitiveColumns().areSensitive(tags));

    private final Catalog catalog;

    ClassificationController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    Connection<Column> sensitiveColumns(
            @Argument @Nullable String source,
            @Argument @Nullable String tag,
            @Argument @Nullable Boolean undecided,
            Paging paging) {
        Long after = paging.after(Long::valueOf);
        Optional<Long> sourceId = Optional.ofNullable(source)
                .flatMap(name -> catalog.assets().container(Fqn.of(name)))
                .map(Container::id);
        if (source != null && sourceId.isEmpty()) {
            return paging.empty();
        }
        Page<Long> ids = catalog.sensitiveColumns()
                .page(tag, sourceId.orElse(null), Objects.requireNonNullElse(undecided, false), after, paging.size());
        List<Column> columns = inOrder(ids.items(), catalog.columns().byIds(ids.items()));
        return paging.keyed(new Page<>(columns, ids.totalCount(), ids.hasMore()), Column::id);
    }

    private static Map<Tag.Inheritance, List<Column>> paths(Catalog catalog, Set<Tag.Inheritance> steps) {
        Map<Tag.Inheritance, List<Long>> paths = catalog.sensitiveColumns().paths(steps);
        Map<Long, Column> columns = catalog.columns()
                .byIds(paths.values().stream().flatMap(List::stream).collect(Collectors.toSet()));
        return paths.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, path -> inOrder(path.getValue(), columns)));
    }

    private static List<Column> inOrder(List<Long> ids, Map<Long, Column> columns) {
        return ids.stream().map(id -> requireNonNull(columns.get(id))).toList();
    }

    @SchemaMapping
    CompletableFuture<Boolean> sensitive(Tag tag, Loaders loaders) {
        return loaders.load(SENSITIVE, tag.name());
    }

    @SchemaMapping
    CompletableFuture<List<Column>> path(Tag tag, Loaders loaders) {
        return tag.inheritance() == null
                ? CompletableFuture.completedFuture(List.of())
                : loaders.load(PATH, tag.inheritance());
    }

    @SchemaMapping
    CompletableFuture<List<String>> rejectedTags(Column column, Loaders loaders) {
        return loaders.load(REJECTED, column.id());
    }

    @MutationMapping
    Asset confirmTag(
            @Argument String fqn, @Argument String tag, @Argument @Nullable Long expectedVersion, Cairn cairn) {
        Asset asset = catalog.assets().get(Fqn.parse(fqn));
        cairn.catalog().curations().confirmTag(asset, tag, expectedVersion);
        return asset;
    }

    @MutationMapping
    Asset rejectTag(@Argument String fqn, @Argument String tag, @Argument @Nullable Long expectedVersion, Cairn cairn) {
        Asset asset = catalog.assets().get(Fqn.parse(fqn));
        cairn.catalog().curations().rejectTag(asset, tag, expectedVersion);
        return asset;
    }
}
