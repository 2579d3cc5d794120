/** The last stage of a deep crawl: who uses what, from the query history. */
@NullMarked
package io.cairn.crawler.usage;

import org.jspecify.annotations.NullMarked;
