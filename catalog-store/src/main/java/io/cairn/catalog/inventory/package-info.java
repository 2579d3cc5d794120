/** Writes what a crawl saw under the catalog's rules of identity and retirement, and resolves names in a source. */
@NullMarked
package io.cairn.catalog.inventory;

import org.jspecify.annotations.NullMarked;
