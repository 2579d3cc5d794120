/** Pipelines as catalog entries, each version kept. */
@NullMarked
package io.cairn.pipelines;

import org.jspecify.annotations.NullMarked;
