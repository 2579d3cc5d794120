package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Tag;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** What all assets have in common. */
@Controller
@SchemaMapping(typeName = "Asset")
final class AssetController {
    private static final Batch<Long, Curation> CURATION =
            new Batch<>("curation", (cairn, ids) -> cairn.catalog().curations().of(ids));

    private final Catalog catalog;

    AssetController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    @Nullable
    Asset asset(@Argument @Nullable String fqn, @Argument @Nullable String id) {
        if (fqn != null && id == null) {
            return catalog.assets().find(Fqn.parse(fqn)).orElse(null);
        }
        if (id != null && fqn == null) {
            long number = Ids.parse(id);
            return catalog.assets().byIds(List.of(number)).get(number);
        }
        throw new CairnException(ErrorCode.INVALID_ARGUMENT, "`asset` needs exactly one of `fqn` and `id`.");
    }

    @SchemaMapping
    String fqn(Asset asset) {
        return asset.fqn().toString();
    }

    @SchemaMapping
    String name(Asset asset) {
        return asset.name();
    }

    @SchemaMapping
    boolean retired(Asset asset) {
        return asset.retired();
    }

    @SchemaMapping
    List<String> path(Asset asset) {
        return asset.fqn().parts();
    }

    @SchemaMapping
    CompletableFuture<@Nullable String> description(Asset asset, Loaders loaders) {
        return loaders.load(CURATION, asset.id()).thenApply(curation -> curation.descriptionOr(asset.comment()));
    }

    @SchemaMapping
    CompletableFuture<List<Tag>> tags(Asset asset, Loaders loaders) {
        return loaders.load(CURATION, asset.id()).thenApply(Curation::tags);
    }

    @SchemaMapping
    CompletableFuture<List<String>> owners(Asset asset, Loaders loaders) {
        return loaders.load(CURATION, asset.id()).thenApply(curation -> curation.ownersOr(asset.owner()));
    }

    @SchemaMapping
    CompletableFuture<Long> version(Asset asset, Loaders loaders) {
        return loaders.load(CURATION, asset.id()).thenApply(Curation::version);
    }
}
