/** What the connectors that speak JDBC have in common. Not part of the offered Java API. */
@NullMarked
package io.cairn.connectors.jdbc;

import org.jspecify.annotations.NullMarked;
