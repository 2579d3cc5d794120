/** Replays a source's query history for the stages that learn from it. */
@NullMarked
package io.cairn.crawler.history;

import org.jspecify.annotations.NullMarked;
