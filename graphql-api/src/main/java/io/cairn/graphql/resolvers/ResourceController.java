package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNullElse;

import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.pipelines.format.Problem;
import io.cairn.pipelines.resources.Change;
import io.cairn.pipelines.resources.Depot;
import io.cairn.pipelines.resources.Drafts;
import io.cairn.pipelines.resources.Outcome;
import io.cairn.pipelines.resources.Resource;
import io.cairn.pipelines.resources.ResourceFile;
import io.cairn.pipelines.resources.ResourceKind;
import io.cairn.pipelines.resources.Resources;
import io.cairn.services.Cairn;
import io.cairn.services.access.Role;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Resource files, and what they make. */
@Controller
final class ResourceController {
    private static final String FILE_NAME = "input";
    private static final Batch<String, List<String>> KEYS =
            new Batch<>("secretKeys", (cairn, names) -> cairn.administration().secretKeys());
    private static final Batch<String, Resources> ALL =
            new Batch<>("resources", (cairn, names) -> Map.of("", cairn.resources()));

    @QueryMapping
    Connection<Resource> resources(@Argument ResourceKind kind, Paging paging, Cairn cairn) {
        if (kind == ResourceKind.SECRET) {
            cairn.caller().require(Role.ADMIN, "Listing secrets");
        }
        return paging.byName(cairn.resources().of(kind), Resource::name);
    }

    @QueryMapping
    List<Problem> validate(@Argument String yaml, Cairn cairn) {
        return Drafts.read(
                        List.of(ResourceFile.of(FILE_NAME, yaml)),
                        cairn.caller().author())
                .problems();
    }

    @QueryMapping
    String jsonSchema(@Argument ResourceKind kind) {
        return kind.jsonSchema();
    }

    @MutationMapping
    Outcome apply(@Argument String yaml, @Argument @Nullable Boolean dryRun, Cairn cairn) {
        return cairn.applier()
                .apply(List.of(ResourceFile.of(FILE_NAME, yaml)), requireNonNullElse(dryRun, false), null);
    }

    @MutationMapping
    Change deleteResource(@Argument ResourceKind kind, @Argument String name, Cairn cairn) {
        return cairn.applier().delete(kind, name);
    }

    @MutationMapping
    Resource setSecret(@Argument String name, @Argument String key, @Argument String value, Cairn cairn) {
        cairn.applier().setSecret(name, key, value);
        return cairn.resources().get(ResourceKind.SECRET, name);
    }

    @SchemaMapping
    String yaml(Resource resource) {
        return resource.toYaml();
    }

    @SchemaMapping
    @Nullable
    String description(Resource resource) {
        return resource.document().text("description").orElse(null);
    }

    @SchemaMapping
    CompletableFuture<List<String>> keys(Resource resource, Loaders loaders) {
        return loaders.load(KEYS, resource.kind() == ResourceKind.SECRET ? resource.name() : null)
                .thenApply(keys -> requireNonNullElse(keys, List.of()));
    }

    @SchemaMapping
    @Nullable
    String depotType(Resource resource) {
        return resource.kind() == ResourceKind.DEPOT ? new Depot(resource.document()).type() : null;
    }

    @SchemaMapping
    CompletableFuture<Boolean> writable(Resource resource, Loaders loaders) {
        return loaders.load(ALL, "")
                .thenApply(
                        all -> resource.kind() == ResourceKind.DEPOT && new Depot(resource.document()).isWritable(all));
    }

    @SchemaMapping
    CompletableFuture<List<String>> usedBy(Resource resource, Loaders loaders) {
        return loaders.load(ALL, "").thenApply(all -> all.usersOf(resource));
    }
}
