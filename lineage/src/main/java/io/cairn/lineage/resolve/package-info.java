/** Trees to lineage: binds each name to a table's column, and follows values through to the targets. */
@NullMarked
package io.cairn.lineage.resolve;

import org.jspecify.annotations.NullMarked;
