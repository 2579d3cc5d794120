/** Connections, transactions and migrations, the same on SQLite and PostgreSQL. */
@NullMarked
package io.cairn.catalog.store;

import org.jspecify.annotations.NullMarked;
