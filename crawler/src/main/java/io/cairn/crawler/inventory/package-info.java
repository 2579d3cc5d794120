/** The first stage: what the source holds. */
@NullMarked
package io.cairn.crawler.inventory;

import org.jspecify.annotations.NullMarked;
