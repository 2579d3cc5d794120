/**
 * Tokens to trees. Statement heads, WITH lists, set operators and table references are read here. Each SELECT block
 * and expression is rewritten into a small core of SQL, which JSqlParser reads.
 */
@NullMarked
package io.cairn.lineage.parse;

import org.jspecify.annotations.NullMarked;
