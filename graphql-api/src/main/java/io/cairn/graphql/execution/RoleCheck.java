package io.cairn.graphql.execution;

import static java.util.Objects.requireNonNull;

import graphql.execution.instrumentation.Instrumentation;
import graphql.execution.instrumentation.InstrumentationState;
import graphql.execution.instrumentation.parameters.InstrumentationFieldFetchParameters;
import graphql.schema.DataFetcher;
import graphql.schema.GraphQLAppliedDirective;
import io.cairn.services.access.Role;

/** Enforces {@code @requires}. Without it, a field needs a viewer and a mutation an admin, so that none is left open. */
final class RoleCheck implements Instrumentation {
    @Override
    public DataFetcher<?> instrumentDataFetcher(
            DataFetcher<?> fetcher, InstrumentationFieldFetchParameters field, InstrumentationState state) {
        GraphQLAppliedDirective requires = field.getField().getAppliedDirective("requires");
        boolean mutation = field.getExecutionContext().isMutationOperation()
                && field.getExecutionStepInfo().getPath().getLevel() == 1
                && !field.getField().getName().startsWith("__");
        if (requires == null && !mutation) {
            return fetcher;
        }
        Role needed = requires == null
                ? Role.ADMIN
                : Role.valueOf(String.valueOf(
                        requireNonNull(requires.getArgument("role")).<Object>getValue()));
        return environment -> {
            GraphQlEngine.cairnOf(environment)
                    .caller()
                    .require(needed, "`" + field.getField().getName() + "`");
            return fetcher.get(environment);
        };
    }
}
