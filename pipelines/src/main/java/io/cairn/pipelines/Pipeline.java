package io.cairn.pipelines;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a pipeline.
 *
 * @param sourceId the source that it last read; null until it has reached one
 * @param confined whether this version was saved through the API
 */
public record Pipeline(
        long id,
        String name,
        @Nullable Long sourceId,
        int version,
        PipelineSpecification specification,
        boolean confined,
        String createdBy,
        Instant createdAt,
        boolean deleted) {
    /** The name of the secret that holds what was taken out of this version's text. */
    public String keptSecret() {
        return Pipelines.keptSecretPrefix(id) + version;
    }
}
