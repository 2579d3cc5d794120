/** What people write about assets. */
@NullMarked
package io.cairn.catalog.curation;

import org.jspecify.annotations.NullMarked;
