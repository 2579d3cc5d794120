/** SQLite database files. There are no containers: a path is just the table's name. */
@NullMarked
package io.cairn.connectors.sqlite;

import org.jspecify.annotations.NullMarked;
