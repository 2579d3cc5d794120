/** Descriptions, owners and tags as CSV, for editing in bulk. */
@NullMarked
package io.cairn.services.curation;

import org.jspecify.annotations.NullMarked;
