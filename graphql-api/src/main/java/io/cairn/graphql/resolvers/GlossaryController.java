package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.glossary.Term;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** The glossary's terms, and their links to datasets and columns. */
@Controller
final class GlossaryController {
    private static final Batch<Long, List<Term>> TERMS =
            new Batch<>("terms", (cairn, ids) -> cairn.catalog().glossary().termsOf(ids));
    private static final Batch<Long, List<Long>> ASSET_IDS =
            new Batch<>("termAssets", (cairn, ids) -> cairn.catalog().glossary().assetsOf(ids));

    private final Catalog catalog;

    GlossaryController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    @Nullable
    Term term(@Argument String name) {
        return catalog.glossary().find(name).orElse(null);
    }

    @QueryMapping
    Connection<Term> terms(@Argument @Nullable String text, Paging paging) {
        return paging.byPosition(catalog.glossary().matching(text == null ? "" : text));
    }

    @SchemaMapping(field = "terms")
    CompletableFuture<List<Term>> datasetTerms(Dataset dataset, Loaders loaders) {
        return loaders.load(TERMS, dataset.id());
    }

    @SchemaMapping(field = "terms")
    CompletableFuture<List<Term>> columnTerms(Column column, Loaders loaders) {
        return loaders.load(TERMS, column.id());
    }

    @SchemaMapping
    CompletableFuture<Connection<Asset>> assets(Term term, Paging paging, Loaders loaders) {
        return loaders.load(ASSET_IDS, term.id()).thenApply(ids -> {
            List<Long> page = ids.stream()
                    .sorted()
                    .skip(paging.offset())
                    .limit(paging.size())
                    .toList();
            Map<Long, Asset> assets = catalog.assets().byIds(page);
            return paging.positioned(
                    page.stream().filter(assets::containsKey).map(assets::get).toList(), ids.size());
        });
    }

    @MutationMapping
    Term createTerm(@Argument String name, @Argument String definition, Cairn cairn) {
        return cairn.catalog().glossaryEditor().create(name, definition);
    }

    @MutationMapping
    Term updateTerm(
            @Argument String name,
            @Argument @Nullable String newName,
            @Argument @Nullable String definition,
            @Argument @Nullable Long expectedVersion,
            Cairn cairn) {
        return cairn.catalog().glossaryEditor().update(name, newName, definition, expectedVersion);
    }

    @MutationMapping
    String deleteTerm(@Argument String name, Cairn cairn) {
        return cairn.catalog().glossaryEditor().delete(name).name();
    }

    @MutationMapping
    Asset linkTerm(@Argument String fqn, @Argument String term, Cairn cairn) {
        Asset asset = catalog.assets().get(Fqn.parse(fqn));
        cairn.catalog().glossaryEditor().link(asset, term);
        return asset;
    }

    @MutationMapping
    Asset unlinkTerm(@Argument String fqn, @Argument String term, Cairn cairn) {
        Asset asset = catalog.assets().get(Fqn.parse(fqn));
        cairn.catalog().glossaryEditor().unlink(asset, term);
        return asset;
    }
}
