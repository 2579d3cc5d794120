package io.cairn.lineage.text;

import java.util.BitSet;
import java.util.Set;

/** SQLite takes text in double quotes for a string if no column has that name. Finds where one may stand. */
final class QuotedValues {
    private static final Set<String> BEFORE_VALUE = Words.of("= == <> != < > <= >= || LIKE GLOB BETWEEN THEN ELSE");
    private static final Set<String> QUERY_STARTS = Words.of("SELECT WITH");

    private QuotedValues() {}

    /** The places of unqualified names in double quotes that follow an operator, or are in a list of values. */
    static BitSet in(SqlText text, int length) {
        BitSet places = new BitSet();
        int listEnd = -1;
        for (int index = 0; index < length; index++) {
            Token token = text.token(index);
            if (token.is("VALUES") || token.is("IN")) {
                listEnd = Math.max(listEnd, endOfLists(text, index + 1));
            } else if (isBareQuotedName(text, index)
                    && (index < listEnd || text.token(index - 1).isIn(BEFORE_VALUE))) {
                places.set(index);
            }
        }
        return places;
    }

    private static boolean isBareQuotedName(SqlText text, int index) {
        Token token = text.token(index);
        return token.kind() == Token.Kind.QUOTED_NAME
                && token.source.charAt(token.start) == '"'
                && !text.token(index - 1).is(".")
                && !text.token(index + 1).is(".");
    }

    private static int endOfLists(SqlText text, int start) {
        int end = -1;
        int open = start;
        while (text.token(open).is("(") && !text.token(open + 1).isIn(QUERY_STARTS)) {
            end = text.brackets().closerOf(open);
            if (!text.token(end + 1).is(",")) {
                break;
            }
            open = end + 2;
        }
        return end;
    }
}
