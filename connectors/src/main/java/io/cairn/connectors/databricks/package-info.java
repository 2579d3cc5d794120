/** Databricks SQL warehouses, through their JDBC driver. */
@NullMarked
package io.cairn.connectors.databricks;

import org.jspecify.annotations.NullMarked;
