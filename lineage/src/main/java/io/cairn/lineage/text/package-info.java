/** SQL text as tokens: the lexer, one statement's tokens, and a cursor over them. */
@NullMarked
package io.cairn.lineage.text;

import org.jspecify.annotations.NullMarked;
