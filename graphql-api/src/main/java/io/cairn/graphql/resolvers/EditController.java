package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.core.Fqn;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.stereotype.Controller;

/** People's edits to descriptions, tags and owners. */
@Controller
final class EditController {
    private final Catalog catalog;

    EditController(Catalog catalog) {
        this.catalog = catalog;
    }

    @MutationMapping
    Asset setDescription(
            @Argument String fqn,
            @Argument @Nullable String description,
            @Argument @Nullable Long expectedVersion,
            Cairn cairn) {
        return edit(fqn, asset -> cairn.catalog().curations().setDescription(asset, description, expectedVersion));
    }

    @MutationMapping
    Asset addTags(
            @Argument String fqn, @Argument List<String> tags, @Argument @Nullable Long expectedVersion, Cairn cairn) {
        return edit(fqn, asset -> cairn.catalog().curations().addTags(asset, tags, expectedVersion));
    }

    @MutationMapping
    Asset removeTags(
            @Argument String fqn, @Argument List<String> tags, @Argument @Nullable Long expectedVersion, Cairn cairn) {
        return edit(fqn, asset -> cairn.catalog().curations().removeTags(asset, tags, expectedVersion));
    }

    @MutationMapping
    Asset setOwners(
            @Argument String fqn,
            @Argument List<String> owners,
            @Argument @Nullable Long expectedVersion,
            Cairn cairn) {
        return edit(fqn, asset -> cairn.catalog().curations().setOwners(asset, owners, expectedVersion));
    }

    private Asset edit(String fqn, Consumer<Asset> change) {
        Asset asset = catalog.assets().get(Fqn.parse(fqn));
        change.accept(asset);
        return asset;
    }
}
