package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Source;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.services.Cairn;
import io.cairn.services.ConnectionCheck;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Adding, testing and managing sources. */
@Controller
final class SourceController {
    /** Regular expressions that choose names. */
    public record FilterInput(
            @Nullable List<String> includes, @Nullable List<String> excludes) {}

    /** A source to crawl. */
    public record SourceInput(
            String address,
            @Nullable String name,
            @Nullable Boolean deep,
            @Nullable FilterInput databases,
            @Nullable FilterInput schemas,
            @Nullable FilterInput tables,
            @Nullable String queryLog) {}

    private static final Batch<Long, Boolean> HIDDEN = new Batch<>("valuesHidden", (cairn, ids) -> {
        Set<Long> hidden = cairn.catalog().sourceEditor().withHiddenValues();
        return ids.stream().collect(Collectors.toMap(id -> id, hidden::contains));
    });

    @MutationMapping
    Pipeline addSource(@Argument SourceInput input, Cairn cairn) {
        CrawlOptions options = CrawlOptions.shallow(
                        Scope.of(filter(input.databases()), filter(input.schemas()), filter(input.tables())))
                .withDeep(requireNonNullElse(input.deep(), false))
                .withQueryLog(input.queryLog());
        return cairn.registration()
                .register(cairn.registration().connect(Address.parse(input.address())), input.name(), options);
    }

    private static NameFilter filter(@Nullable FilterInput input) {
        return input == null
                ? NameFilter.all()
                : NameFilter.of(
                        requireNonNullElse(input.includes(), List.of()),
                        requireNonNullElse(input.excludes(), List.of()));
    }

    @MutationMapping
    ConnectionCheck testConnection(@Argument String target, Cairn cairn) {
        return cairn.administration().testConnection(target);
    }

    @MutationMapping
    Container renameSource(@Argument String name, @Argument String to, Cairn cairn) {
        return change(cairn, name, source -> cairn.catalog().sourceEditor().rename(source, to));
    }

    @MutationMapping
    Container mergeSources(@Argument String from, @Argument String into, Cairn cairn) {
        return change(
                cairn,
                into,
                source -> cairn.catalog()
                        .sourceEditor()
                        .merge(cairn.administration().source(from), source));
    }

    @MutationMapping
    Container deleteSource(@Argument String name, Cairn cairn) {
        return change(cairn, name, source -> cairn.administration().deleteSource(name));
    }

    @MutationMapping
    Container setValuesHidden(@Argument String source, @Argument boolean hidden, Cairn cairn) {
        return change(cairn, source, found -> cairn.catalog().sourceEditor().setValuesHidden(found, hidden));
    }

    @SchemaMapping
    CompletableFuture<Boolean> valuesHidden(Container container, Loaders loaders) {
        return loaders.load(HIDDEN, container.sourceId());
    }

    private static Container change(Cairn cairn, String name, Consumer<Source> edit) {
        Source source = cairn.administration().source(name);
        edit.accept(source);
        return requireNonNull(
                cairn.catalog().containers().byIds(List.of(source.id())).get(source.id()));
    }
}
