/** Finds sensitive columns from their names and sampled values. Reads no source and keeps no value. */
@NullMarked
package io.cairn.profiler.classify;

import org.jspecify.annotations.NullMarked;
