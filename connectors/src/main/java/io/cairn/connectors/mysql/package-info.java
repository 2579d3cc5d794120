/** MySQL and MariaDB. */
@NullMarked
package io.cairn.connectors.mysql;

import org.jspecify.annotations.NullMarked;
