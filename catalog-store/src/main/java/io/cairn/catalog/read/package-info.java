/** Reads assets. Methods take many ids at once, so that callers can batch. */
@NullMarked
package io.cairn.catalog.read;

import org.jspecify.annotations.NullMarked;
