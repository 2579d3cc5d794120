/** Expands nested values into columns and child tables. */
@NullMarked
package io.cairn.ingest.nesting;

import org.jspecify.annotations.NullMarked;
