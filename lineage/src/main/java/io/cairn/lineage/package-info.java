/** Table and column lineage from SQL text. Start at {@link SqlAnalyzer}. The sub-packages are not for callers. */
@NullMarked
package io.cairn.lineage;

import org.jspecify.annotations.NullMarked;
