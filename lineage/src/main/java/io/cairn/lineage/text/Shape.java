package io.cairn.lineage.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A statement's tokens exactly as spelt, but with only the kind of each literal. */
public final class Shape {
    private final char[] characters;
    private final int hash;

    Shape(Token[] tokens) {
        int length = 0;
        for (Token token : tokens) {
            length += token.isLiteral() ? 1 : token.end - token.start + 1;
        }
        characters = new char[length];
        int next = 0;
        int sum = 0;
        for (Token token : tokens) {
            char mark = token.isLiteral() ? mark(token.kind()) : '\0';
            if (mark == '\0') {
                for (int index = token.start; index < token.end; index++) {
                    char character = token.source.charAt(index);
                    characters[next++] = character;
                    sum = 31 * sum + character;
                }
            }
            characters[next++] = mark;
            sum = 31 * sum + mark;
        }
        hash = sum;
    }

    public int length() {
        return characters.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && Arrays.equals(characters, that.characters);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Control characters, which no token holds outside its quotes. */
    private static char mark(Token.Kind kind) {
        return switch (kind) {
            case STRING -> '\1';
            case NUMBER -> '\2';
            case PLACEHOLDER -> '\3';
            case STAGE -> '\4';
            default -> '\5';
        };
    }
}
