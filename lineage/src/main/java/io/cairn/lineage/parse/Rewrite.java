package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;

/** Restates one construct in core SQL. It returns false, having consumed nothing, if the tokens are something else. */
interface Rewrite {
    boolean apply(Rewriter rewriter, Cursor cursor);
}
