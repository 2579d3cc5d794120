/** The options of batch pipelines. */
@NullMarked
package io.cairn.pipelines.loads;

import org.jspecify.annotations.NullMarked;
