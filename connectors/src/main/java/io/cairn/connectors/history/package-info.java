/** The SPI for the statements that a source has run. */
@NullMarked
package io.cairn.connectors.history;

import org.jspecify.annotations.NullMarked;
