package io.cairn.lineage.text;

import java.util.Set;

/** Pairs a statement's brackets, and each CASE with its END. */
final class Brackets {
    private static final Set<String> BEFORE_NAME = Words.of(". : AS");
    private static final Set<String> BEFORE_OPERAND = Words.of(". : CASE WHEN THEN ELSE AND OR = < > <= >= <> + - /");

    private final int[] closers;
    private final int[] open;
    private int depth;
    private int greatestDepth;
    private boolean balanced = true;

    Brackets(Token[] tokens) {
        closers = new int[tokens.length];
        open = new int[tokens.length];
        for (int index = 0; index < tokens.length; index++) {
            closers[index] = index;
            Token before = index == 0 ? Token.NONE : tokens[index - 1];
            switch (tokens[index].word()) {
                case "(", "[", "{" -> push(index);
                case ")" -> close(tokens, "(", index);
                case "]" -> close(tokens, "[", index);
                case "}" -> close(tokens, "{", index);
                case "CASE" -> {
                    if (!before.isIn(BEFORE_NAME)) {
                        push(index);
                    }
                }
                case "END" -> {
                    if (depth > 0 && tokens[open[depth - 1]].is("CASE") && !before.isIn(BEFORE_OPERAND)) {
                        closers[open[--depth]] = index;
                    }
                }
                default -> {}
            }
        }
        dropOpenCases(tokens);
        balanced &= depth == 0;
    }

    /** The index of the token that closes this one, or its own if it opens nothing. */
    int closerOf(int index) {
        return closers[index];
    }

    int greatestDepth() {
        return greatestDepth;
    }

    boolean isBalanced() {
        return balanced;
    }

    private void push(int index) {
        open[depth++] = index;
        greatestDepth = Math.max(greatestDepth, depth);
    }

    private void close(Token[] tokens, String opener, int index) {
        dropOpenCases(tokens);
        if (depth > 0 && tokens[open[depth - 1]].is(opener)) {
            closers[open[--depth]] = index;
        } else {
            balanced = false;
        }
    }

    private void dropOpenCases(Token[] tokens) {
        while (depth > 0 && tokens[open[depth - 1]].is("CASE")) {
            depth--;
        }
    }
}
