package io.cairn.graphql.execution;

import graphql.execution.FetchedValue;
import graphql.execution.instrumentation.Instrumentation;
import graphql.execution.instrumentation.InstrumentationContext;
import graphql.execution.instrumentation.InstrumentationState;
import graphql.execution.instrumentation.SimpleInstrumentationContext;
import graphql.execution.instrumentation.parameters.InstrumentationFieldCompleteParameters;
import graphql.execution.instrumentation.parameters.InstrumentationFieldParameters;
import io.cairn.core.CairnException;
import java.util.Collection;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Charges each field and list item to the request's budget, and stops the work once that is spent. */
final class Metering implements Instrumentation {
    @Override
    public InstrumentationContext<Object> beginFieldExecution(
            InstrumentationFieldParameters field, InstrumentationState state) {
        Budget budget = Budget.of(field.getExecutionContext().getGraphQLContext());
        if (field.getExecutionContext().isSubscriptionOperation()) {
            // It lasts as long as its run, and each of its updates is small.
            return SimpleInstrumentationContext.noOp();
        }
        budget.addValues(1);
        stopIfSpent(budget);
        return SimpleInstrumentationContext.noOp();
    }

    @Override
    public InstrumentationContext<Object> beginFieldCompletion(
            InstrumentationFieldCompleteParameters field, InstrumentationState state) {
        Budget budget = Budget.of(field.getExecutionContext().getGraphQLContext());
        if (field.getExecutionContext().isSubscriptionOperation()) {
            return SimpleInstrumentationContext.noOp();
        }
        budget.addCharacters(field.getExecutionStepInfo().getResultKey().length());
        charge(budget, FetchedValue.getFetchedValue(field.getFetchedObject()));
        stopIfSpent(budget);
        return SimpleInstrumentationContext.noOp();
    }

    private static void charge(Budget budget, @Nullable Object value) {
        if (value instanceof String text) {
            budget.addCharacters(text.length());
        } else if (value instanceof Collection<?> items) {
            budget.addValues(items.size());
            items.forEach(item -> charge(budget, item));
        }
    }

    private static void stopIfSpent(Budget budget) {
        budget.overrun().ifPresent(overrun -> {
            throw new Stop(overrun);
        });
    }

    /** Every waiting field throws one, so it has no stack trace, and is of the type that futures do not wrap. */
    private static final class Stop extends CompletionException {
        private static final long serialVersionUID = 1;

        Stop(CairnException overrun) {
            super(overrun.getMessage(), overrun);
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
