package io.cairn.catalog.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why the catalog believes in some edges.
 *
 * @param problem what was not understood, if anything
 * @param runId the run that last changed the edges
 */
public record Evidence(
        long id,
        LineageOrigin origin,
        @Nullable String statement,
        Understanding understanding,
        @Nullable String problem,
        @Nullable Long runId,
        Instant firstSeen,
        Instant lastSeen) {}
