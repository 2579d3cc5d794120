/** The stages that read rows: classification and profiles. */
@NullMarked
package io.cairn.crawler.deep;

import org.jspecify.annotations.NullMarked;
