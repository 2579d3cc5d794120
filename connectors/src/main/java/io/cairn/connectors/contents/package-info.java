/** The part of the SPI through which a dataset's rows are sampled and profiled, with help for implementing it. */
@NullMarked
package io.cairn.connectors.contents;

import org.jspecify.annotations.NullMarked;
