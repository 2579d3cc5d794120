package io.cairn.graphql.execution;

import graphql.GraphQLError;
import graphql.GraphqlErrorBuilder;
import graphql.schema.DataFetchingEnvironment;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.graphql.execution.DataFetcherExceptionResolverAdapter;
import org.springframework.graphql.execution.ErrorType;

/** Turns a resolver's failure into an error with a code. Only a {@link CairnException}'s message is shown. */
final class Errors extends DataFetcherExceptionResolverAdapter {
    @Override
    protected GraphQLError resolveToSingleError(Throwable failure, DataFetchingEnvironment field) {
        CairnException shown = failure instanceof CairnException known ? known : hide(failure, field);
        Budget.of(field.getGraphQlContext()).addError(shown.getMessage());
        return describe(shown)
                .location(field.getField().getSourceLocation())
                .path(field.getExecutionStepInfo().getPath())
                .build();
    }

    static GraphqlErrorBuilder<?> describe(CairnException failure) {
        return GraphqlErrorBuilder.newError()
                .message("%s", failure.getMessage())
                .errorType(
                        failure.code().fault() == ErrorCode.Fault.USER
                                ? ErrorType.BAD_REQUEST
                                : ErrorType.INTERNAL_ERROR)
                .extensions(Map.of("code", failure.code().name()));
    }

    private static CairnException hide(Throwable failure, DataFetchingEnvironment field) {
        LoggerFactory.getLogger(Errors.class)
                .error("Resolving {} failed", field.getExecutionStepInfo().getPath(), failure);
        return new CairnException(ErrorCode.INTERNAL, "Cairn failed unexpectedly. Its log has the details.");
    }
}
