/** PostgreSQL 12 and later, read from pg_catalog. Paths are database, schema, table. */
@NullMarked
package io.cairn.connectors.postgresql;

import org.jspecify.annotations.NullMarked;
