/** Snowflake, through its JDBC driver. */
@NullMarked
package io.cairn.connectors.snowflake;

import org.jspecify.annotations.NullMarked;
