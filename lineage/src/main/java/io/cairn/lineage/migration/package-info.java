/** What a statement takes away from a schema. */
@NullMarked
package io.cairn.lineage.migration;

import org.jspecify.annotations.NullMarked;
