/** Writes and reads lineage edges with their evidence. */
@NullMarked
package io.cairn.catalog.lineage;

import org.jspecify.annotations.NullMarked;
