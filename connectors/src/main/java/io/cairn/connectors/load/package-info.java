/** What a connector implements to be the source or the target of loads, and the batches that pass between them. */
@NullMarked
package io.cairn.connectors.load;

import org.jspecify.annotations.NullMarked;
