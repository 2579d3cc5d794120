/** The algorithms that hide a column's values in flight. */
@NullMarked
package io.cairn.ingest.masks;

import org.jspecify.annotations.NullMarked;
