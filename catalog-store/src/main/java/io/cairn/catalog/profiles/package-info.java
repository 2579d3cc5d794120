/** Stores the statistics of datasets and columns, with their history. */
@NullMarked
package io.cairn.catalog.profiles;

import org.jspecify.annotations.NullMarked;
