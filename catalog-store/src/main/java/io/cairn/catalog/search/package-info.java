/**
 * Full-text search over datasets and columns, in a Lucene index that is derived from the store and mends itself.
 * {@link io.cairn.catalog.search.SearchIndex} is the way in.
 */
@NullMarked
package io.cairn.catalog.search;

import org.jspecify.annotations.NullMarked;
