package io.cairn.lineage.text;

import java.util.ArrayList;
import java.util.List;

/** Shortens lists of plain values, so that their length changes neither a statement's shape nor its cost. */
final class ValueLists {
    private ValueLists() {}

    /** Makes one token of {@code IN (1, 2, 3)}'s values, and drops constant rows after the first of a VALUES. */
    static Token[] collapse(List<Token> tokens) {
        List<Token> kept = new ArrayList<>(tokens.size());
        // The values of a pivot name its columns.
        boolean pivots = false;
        boolean inRows = false;
        int index = 0;
        while (index < tokens.size()) {
            Token token = tokens.get(index);
            boolean mayPrecedeList = inRows || token.is("IN") || token.is("VALUES");
            int close = mayPrecedeList ? closeOfConstants(tokens, index + 1) : -1;
            if (close > 0 && token.is("IN") && !pivots && tokens.get(index + 2).isLiteral()) {
                Token first = tokens.get(index + 2);
                kept.add(token);
                kept.add(tokens.get(index + 1));
                kept.add(new Token(first.kind(), first.source, first.start, tokens.get(close - 1).end));
                index = close;
            } else if (close > 0 && inRows && token.is(",")) {
                index = close + 1;
            } else if (close > 0 && token.is("VALUES")) {
                kept.addAll(tokens.subList(index, close + 1));
                inRows = true;
                index = close + 1;
            } else {
                pivots |= token.is("PIVOT");
                inRows = false;
                kept.add(token);
                index++;
            }
        }
        return kept.toArray(new Token[0]);
    }

    /** The index of the closing parenthesis, if one opens here and holds only constants. Otherwise -1. */
    private static int closeOfConstants(List<Token> tokens, int open) {
        if (open >= tokens.size() || !tokens.get(open).is("(")) {
            return -1;
        }
        int index = open + 1;
        while (index < tokens.size() && isPartOfConstants(tokens.get(index))) {
            index++;
        }
        return index < tokens.size() && tokens.get(index).is(")") ? index : -1;
    }

    private static boolean isPartOfConstants(Token token) {
        return token.isLiteral()
                || token.is(",")
                || token.is("-")
                || token.is("NULL")
                || token.is("TRUE")
                || token.is("FALSE")
                || token.is("DEFAULT");
    }
}
