/** Loads as catalog entries: their policies, holds, receipts and lineage. */
@NullMarked
package io.cairn.ingest.catalog;

import org.jspecify.annotations.NullMarked;
