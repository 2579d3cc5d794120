/** Who reads and writes which datasets and columns, by day. */
@NullMarked
package io.cairn.catalog.usage;

import org.jspecify.annotations.NullMarked;
