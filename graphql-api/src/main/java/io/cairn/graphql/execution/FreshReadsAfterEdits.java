package io.cairn.graphql.execution;

import graphql.execution.ExecutionContext;
import graphql.execution.instrumentation.Instrumentation;
import graphql.execution.instrumentation.InstrumentationContext;
import graphql.execution.instrumentation.InstrumentationState;
import graphql.execution.instrumentation.SimpleInstrumentationContext;
import graphql.execution.instrumentation.parameters.InstrumentationFieldParameters;
import org.dataloader.DataLoader;

/** Forgets what a request has read as each of its mutations begins, so that no result shows values from before. */
final class FreshReadsAfterEdits implements Instrumentation {
    @Override
    public InstrumentationContext<Object> beginFieldExecution(
            InstrumentationFieldParameters field, InstrumentationState state) {
        ExecutionContext request = field.getExecutionContext();
        if (request.isMutationOperation()
                && field.getExecutionStepInfo().getPath().getLevel() == 1) {
            request.getDataLoaderRegistry().getDataLoaders().forEach(DataLoader::clearAll);
        }
        return SimpleInstrumentationContext.noOp();
    }
}
