/** Embedded DuckDB, for the parts of a load that need all rows at once or write Parquet. */
@NullMarked
package io.cairn.connectors.staging;

import org.jspecify.annotations.NullMarked;
