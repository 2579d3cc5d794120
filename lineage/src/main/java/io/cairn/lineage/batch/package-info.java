/** The JSON Lines form of requests and answers. */
@NullMarked
package io.cairn.lineage.batch;

import org.jspecify.annotations.NullMarked;
