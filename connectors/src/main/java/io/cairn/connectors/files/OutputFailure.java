package io.cairn.connectors.files;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.load.Batch;
import java.util.function.Consumer;

/** Carries what a load's consumer threw past the code that words a reader's own failures. */
public final class OutputFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private OutputFailure(RuntimeException cause) {
        super(null, cause, false, false);
    }

    public static Consumer<Batch> guarding(Consumer<Batch> output) {
        return batch -> {
            try {
                output.accept(batch);
            } catch (RuntimeException e) {
                throw new OutputFailure(e);
            }
        };
    }

    public RuntimeException original() {
        return (RuntimeException) requireNonNull(getCause());
    }
}
