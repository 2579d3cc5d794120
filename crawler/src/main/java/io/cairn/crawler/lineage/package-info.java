/** The second stage: lineage from the SQL that the source holds. */
@NullMarked
package io.cairn.crawler.lineage;

import org.jspecify.annotations.NullMarked;
