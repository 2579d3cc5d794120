package io.cairn.connectors.spi;

import org.jspecify.annotations.Nullable;

/**
 * A tag that the source itself keeps on a database, schema, dataset or column.
 *
 * @param column the top-level column that has it; null if the container or dataset has
 */
public record SourceTag(@Nullable String column, String name) {}
