/** Stand-ins for Snowflake and Databricks: they speak the wire protocols to the real drivers, and run the SQL on DuckDB. */
@NullMarked
package io.cairn.testing.warehouse;

import org.jspecify.annotations.NullMarked;
