/** Who changed what. */
@NullMarked
package io.cairn.catalog.audit;

import org.jspecify.annotations.NullMarked;
