/** Runs metadata pipelines, stage by stage. */
@NullMarked
package io.cairn.crawler;

import org.jspecify.annotations.NullMarked;
