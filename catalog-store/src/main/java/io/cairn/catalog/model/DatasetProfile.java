package io.cairn.catalog.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One measurement of a dataset.
 *
 * @param rowCountExact whether the rows were counted, as they may be even when the columns' figures are estimates
 * @param estimated whether the columns' figures are estimates
 * @param sampledRows the size of the sample, if one was taken
 */
public record DatasetProfile(
        Instant profiledAt,
        long rowCount,
        boolean rowCountExact,
        boolean estimated,
        @Nullable Long sampledRows) {}
