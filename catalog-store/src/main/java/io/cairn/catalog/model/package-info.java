/** What the catalog holds, as immutable values. */
@NullMarked
package io.cairn.catalog.model;

import org.jspecify.annotations.NullMarked;
