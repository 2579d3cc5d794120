/** When pipelines run by themselves. */
@NullMarked
package io.cairn.pipelines.schedules;

import org.jspecify.annotations.NullMarked;
