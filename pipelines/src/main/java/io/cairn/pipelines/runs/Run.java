package io.cairn.pipelines.runs;

import io.cairn.core.ErrorCode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One execution of one version of a pipeline.
 *
 * @param forced whether steps that would be held are confirmed in advance
 */
public record Run(
        long id,
        long pipelineId,
        int pipelineVersion,
        RunStatus status,
        Trigger trigger,
        boolean forced,
        Instant queuedAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable ErrorCode errorCode,
        @Nullable String error) {}
