/** What a connector implements and is handed. Part of the offered Java API; new methods come with defaults. */
@NullMarked
package io.cairn.connectors.spi;

import org.jspecify.annotations.NullMarked;
