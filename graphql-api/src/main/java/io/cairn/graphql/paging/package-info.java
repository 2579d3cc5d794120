/** Relay connections and their cursors. */
@NullMarked
package io.cairn.graphql.paging;

import org.jspecify.annotations.NullMarked;
