/** Runs of pipelines: their records, their queue, and the interface that does their work. */
@NullMarked
package io.cairn.pipelines.runs;

import org.jspecify.annotations.NullMarked;
