/** Sessions, the cache that they share, and the results that they hand out. */
@NullMarked
package io.cairn.lineage.session;

import org.jspecify.annotations.NullMarked;
