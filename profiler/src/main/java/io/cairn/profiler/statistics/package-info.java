/** Has a source compute statistics of a dataset's columns, and draws sample values for the classifier. */
@NullMarked
package io.cairn.profiler.statistics;

import org.jspecify.annotations.NullMarked;
