/**
 * What lineage needs to know of a statement, the same for all dialects. Trees are immutable, hold names as written
 * with their case folded, and hold no values, so that statements of one shape can share one.
 */
@NullMarked
package io.cairn.lineage.tree;

import org.jspecify.annotations.NullMarked;
