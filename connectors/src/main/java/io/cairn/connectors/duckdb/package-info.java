/** DuckDB database files. Paths are database, schema (which may nest), table. */
@NullMarked
package io.cairn.connectors.duckdb;

import org.jspecify.annotations.NullMarked;
