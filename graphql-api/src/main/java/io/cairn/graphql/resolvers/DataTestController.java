package io.cairn.graphql.resolvers;

import io.cairn.catalog.imports.DataTest;
import io.cairn.catalog.imports.ProjectFacts;
import io.cairn.catalog.model.Dataset;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** The tests that other tools run on datasets. */
@Controller
final class DataTestController {
    private static final Batch<Long, List<DataTest>> TESTS = new Batch<>(
            "dataTests", (cairn, ids) -> new ProjectFacts(cairn.catalog().database()).testsOf(ids));

    @SchemaMapping
    CompletableFuture<List<DataTest>> tests(Dataset dataset, Loaders loaders) {
        return loaders.load(TESTS, dataset.id()).thenApply(tests -> Objects.requireNonNullElse(tests, List.of()));
    }
}
