package io.cairn.catalog.model;

import java.time.Instant;
import java.util.List;

/** All that joins two datasets, whichever producers say so. */
public record DatasetLink(
        long upstreamId, long downstreamId, List<LineageOrigin> origins, List<Long> evidenceIds, Instant firstSeen) {

    /** The dataset that one reaches by following this link. */
    public long end(Direction direction) {
        return direction == Direction.UPSTREAM ? upstreamId : downstreamId;
    }
}
