/** Batch loads: plan, read, mask, check and write. {@link io.cairn.ingest.Load} is the way in. */
@NullMarked
package io.cairn.ingest;

import org.jspecify.annotations.NullMarked;
