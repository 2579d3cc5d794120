/** The catalog: one entry point to its readers, writers and search index. */
@NullMarked
package io.cairn.catalog;

import org.jspecify.annotations.NullMarked;
