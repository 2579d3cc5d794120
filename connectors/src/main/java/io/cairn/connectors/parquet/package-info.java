/** Writes batches as Parquet files, through DuckDB. */
@NullMarked
package io.cairn.connectors.parquet;

import org.jspecify.annotations.NullMarked;
