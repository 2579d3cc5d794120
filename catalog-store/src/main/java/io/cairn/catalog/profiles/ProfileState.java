package io.cairn.catalog.profiles;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a crawl needs to decide when, and whether, to profile a dataset again.
 *
 * @param visitedAt when it last had its turn, whatever came of it
 * @param marker the source's token for the rows that were last classified and profiled in full
 * @param basis a digest of the rules by which they were classified
 */
public record ProfileState(
        Instant visitedAt,
        @Nullable String marker,
        @Nullable String basis) {
    public static final ProfileState NEVER_VISITED = new ProfileState(Instant.EPOCH, null, null);
}
