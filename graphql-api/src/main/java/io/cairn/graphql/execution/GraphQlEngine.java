package io.cairn.graphql.execution;

import static java.util.Objects.requireNonNull;

import graphql.ExecutionResult;
import graphql.GraphQL;
import graphql.introspection.GoodFaithIntrospection;
import graphql.schema.DataFetchingEnvironment;
import graphql.validation.QueryComplexityLimits;
import io.cairn.core.CairnException;
import io.cairn.services.Cairn;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.dataloader.DataLoaderRegistry;
import org.springframework.graphql.ExecutionGraphQlRequest;
import org.springframework.graphql.ExecutionGraphQlResponse;
import org.springframework.graphql.ExecutionGraphQlService;
import org.springframework.graphql.execution.DefaultExecutionGraphQlService;
import org.springframework.graphql.execution.GraphQlSource;
import org.springframework.graphql.support.DefaultExecutionGraphQlResponse;

/**
 * Runs a request on the calling thread, in rounds: resolvers go as far as they can, then all the reads they wait for
 * are made in batches. So a read that follows from another is batched too, and a request can be dropped between rounds.
 * {@link Loaders} ends a round early when many fields wait, which bounds the memory that they hold.
 */
public final class GraphQlEngine {
    private static final QueryComplexityLimits DOCUMENT_LIMITS = QueryComplexityLimits.newLimits()
            .maxDepth(50)
            .maxFieldsCount(10_000)
            .build();

    private final ExecutionGraphQlService service;

    /** The source must come from {@link #sourceBuilder}. */
    public GraphQlEngine(GraphQlSource source) {
        service = new DefaultExecutionGraphQlService(source);
    }

    public static GraphQlSource.SchemaResourceBuilder sourceBuilder() {
        return GraphQlSource.schemaResourceBuilder()
                .exceptionResolvers(List.of(new Errors()))
                .instrumentation(List.of(new RoleCheck(), new Metering(), new FreshReadsAfterEdits()))
                .configureGraphQl(GraphQL.Builder::doNotAutomaticallyDispatchDataLoader);
    }

    /** The home as the request's caller sees it. */
    public static Cairn cairnOf(DataFetchingEnvironment field) {
        return requireNonNull(field.getGraphQlContext().get(Cairn.class));
    }

    public ExecutionGraphQlResponse answer(ExecutionGraphQlRequest request, Cairn asCaller) {
        Budget budget = new Budget();
        DataLoaderRegistry loaders = new DataLoaderRegistry();
        // The budget bounds introspection too. The library's own rule would refuse two types' fields in one query.
        Map<Object, Object> context = Map.of(
                Budget.class,
                budget,
                Cairn.class,
                asCaller,
                QueryComplexityLimits.KEY,
                DOCUMENT_LIMITS,
                GoodFaithIntrospection.GOOD_FAITH_INTROSPECTION_DISABLED,
                true);
        request.configureExecutionInput((input, builder) ->
                builder.dataLoaderRegistry(loaders).graphQLContext(context).build());

        CompletableFuture<ExecutionGraphQlResponse> response =
                service.execute(request).toFuture();
        while (budget.overrun().isEmpty() && loaders.dispatchDepth() > 0) {
            budget.startRound();
            loaders.dispatchAll();
        }
        return budget.overrun()
                .map(overrun -> refusal(request, overrun))
                .orElseGet(() -> requireNonNull(response.getNow(null), "A resolver left the request's thread"));
    }

    private static ExecutionGraphQlResponse refusal(ExecutionGraphQlRequest request, CairnException overrun) {
        ExecutionResult result = ExecutionResult.newExecutionResult()
                .data(null)
                .addError(Errors.describe(overrun).build())
                .build();
        return new DefaultExecutionGraphQlResponse(request.toExecutionInput(), result);
    }
}
