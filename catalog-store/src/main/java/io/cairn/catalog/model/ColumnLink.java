package io.cairn.catalog.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that joins two columns. Where producers differ, the role and expression are those of the one seen last.
 *
 * @param carriesValues false if every producer only counts, compares or masks the upstream values
 */
public record ColumnLink(
        long upstreamId,
        long downstreamId,
        ColumnRole role,
        @Nullable String expression,
        boolean carriesValues,
        List<LineageOrigin> origins,
        List<Long> evidenceIds) {

    /** The column that one reaches by following this link. */
    public long end(Direction direction) {
        return direction == Direction.UPSTREAM ? upstreamId : downstreamId;
    }
}
