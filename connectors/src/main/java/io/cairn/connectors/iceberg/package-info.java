/** Apache Iceberg tables and views, in local, JDBC, REST and Glue catalogs. */
@NullMarked
package io.cairn.connectors.iceberg;

import org.jspecify.annotations.NullMarked;
