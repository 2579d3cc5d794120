package io.cairn.lineage.text;

import io.cairn.core.NameCase;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A range of SQL text. Its strings are made only on demand, since a statement found in the cache needs none. */
public final class Token {
    /** What a token is. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        /** {@code ?} or {@code $1}. */
        PLACEHOLDER,
        /** A Snowflake stage with its path. */
        STAGE,
        /** {@code @name} or {@code $name}. */
        VARIABLE,
        SYMBOL,
        /** A quote or comment that runs to the end of the text. */
        UNTERMINATED,
        /** A semicolon, or what the script has chosen in its place. */
        TERMINATOR,
        /** T-SQL's GO, or the end of the text. */
        END
    }

    static final Token NONE = new Token(Kind.END, "", 0, 0);

    final String source;
    final int start;
    final int end;
    private final Kind kind;
    /** Lets most comparisons fail without touching the text. Zero unless this is a word or a symbol. */
    private final char initial;

    private @Nullable String word;

    Token(Kind kind, String source, int start, int end) {
        this.kind = kind;
        this.source = source;
        this.start = start;
        this.end = end;
        this.initial = kind == Kind.WORD || kind == Kind.SYMBOL ? upperCase(source.charAt(start)) : '\0';
    }

    public Kind kind() {
        return kind;
    }

    /** Whether this is the given symbol, or the given upper-case word in any case and without quotes. */
    public boolean is(String expected) {
        return initial == expected.charAt(0) && end - start == expected.length() && continuesAs(expected);
    }

    private boolean continuesAs(String expected) {
        for (int index = 1; index < expected.length(); index++) {
            if (upperCase(source.charAt(start + index)) != expected.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    private static char upperCase(char character) {
        return character >= 'a' && character <= 'z' ? (char) (character - ('a' - 'A')) : character;
    }

    public boolean isIn(Set<String> words) {
        return words.contains(word());
    }

    /** A word in upper case, or a symbol. Empty for other kinds. */
    public String word() {
        if (word == null) {
            word = kind == Kind.WORD || kind == Kind.SYMBOL ? NameCase.UPPER.fold(text(), false) : "";
        }
        return word;
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    public boolean isString() {
        return kind == Kind.STRING;
    }

    /** Whether this is a value, which fingerprints ignore and scrubbed text hides. */
    public boolean isLiteral() {
        return kind == Kind.STRING
                || kind == Kind.NUMBER
                || kind == Kind.PLACEHOLDER
                || kind == Kind.STAGE
                || kind == Kind.UNTERMINATED;
    }

    public String text() {
        return source.substring(start, end);
    }
}
