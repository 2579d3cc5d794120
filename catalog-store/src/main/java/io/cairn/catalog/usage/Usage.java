package io.cairn.catalog.usage;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How much a dataset or a column is used.
 *
 * @param queryCount the statements that read it, directly or through views
 * @param userCount the named users who ran those
 * @param writeCount the statements that changed its rows; 0 for a column
 */
public record Usage(
        long queryCount,
        long userCount,
        long writeCount,
        @Nullable Instant lastRead,
        @Nullable Instant lastWrite) {

    /** The reads of one day in UTC. */
    public record Day(LocalDate date, long queryCount, long userCount) {}

    /** The reads by one user. */
    public record User(String name, long queryCount) {}

    /** One shape of statement, without its values. */
    public record Query(String sql, long queryCount) {}

    /** A column of the dataset, and one that statements join it to. */
    public record Join(long columnId, long otherColumnId, long queryCount) {}
}
