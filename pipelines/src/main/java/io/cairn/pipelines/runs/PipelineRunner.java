package io.cairn.pipelines.runs;

import io.cairn.pipelines.Pipeline;

/** Does a pipeline's work. */
@FunctionalInterface
public interface PipelineRunner {
    /** Works in the context's stages. Throwing fails the run. */
    void run(Pipeline pipeline, RunContext context);
}
