package io.cairn.lineage.session;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work on deeply nested SQL in a thread whose stack is large enough, whatever the caller's is. */
final class DeepStack {
    /** Nesting up to here fits in any thread's stack. */
    static final int SAFE_DEPTH = 40;

    private static final long STACK_BYTES = 256L << 20;

    private DeepStack() {}

    static <T> T run(boolean deep, Supplier<T> work) {
        if (!deep) {
            return work.get();
        }
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                work, task -> new Thread(null, task, "cairn-lineage-deep", STACK_BYTES).start());
        try {
            return result.join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
