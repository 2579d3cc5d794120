package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one statement. It notes which literals a reader looked into: whatever was read from it holds for
 * any statement that has the same {@link #shape()} and agrees in those literals.
 */
public final class SqlText {
    private final Token[] tokens;
    private final int endOffset;
    private final Dialect dialect;
    private final @Nullable Problem problem;
    private @Nullable Brackets brackets;
    private @Nullable BitSet consulted;
    private @Nullable BitSet quotedValues;

    SqlText(Token[] tokens, int endOffset, Dialect dialect, @Nullable Problem problem) {
        this.tokens = tokens;
        this.endOffset = endOffset;
        this.dialect = dialect;
        this.problem = problem;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Why the tokens cannot be read at all, if so. */
    public @Nullable Problem problem() {
        return problem;
    }

    public Cursor cursor() {
        return new Cursor(this, 0, tokens.length);
    }

    public int depth() {
        return brackets().greatestDepth();
    }

    public boolean isBalanced() {
        return brackets().isBalanced();
    }

    /** Where the statement starts in its script. */
    public int offset() {
        return token(0).start;
    }

    public String asWritten() {
        return token(0).source.substring(offset(), endOffset);
    }

    public String asWritten(Span span) {
        int end = span.end() == tokens.length ? endOffset : token(span.end() - 1).end;
        return token(0).source.substring(token(span.start()).start, end);
    }

    public String scrubbed(Span span) {
        StringBuilder text = new StringBuilder();
        for (int index = span.start(); index < span.end(); index++) {
            Token token = tokens[index];
            if (index > span.start() && token.start > tokens[index - 1].end) {
                text.append(' ');
            }
            text.append(token.isLiteral() || mayBeQuotedValue(index) ? "?" : token.text());
        }
        return text.toString();
    }

    private boolean mayBeQuotedValue(int index) {
        if (dialect != Dialect.ANSI || tokens[index].kind() != Token.Kind.QUOTED_NAME) {
            return false;
        }
        if (quotedValues == null) {
            quotedValues = QuotedValues.in(this, tokens.length);
        }
        return quotedValues.get(index);
    }

    public Shape shape() {
        return new Shape(tokens);
    }

    /** Like the shape, but blind to the case of words and the kind of values, and with the consulted literals. */
    public String normalForm() {
        StringBuilder form = new StringBuilder();
        for (int index = 0; index < tokens.length; index++) {
            Token token = tokens[index];
            if (token.isLiteral() && (consulted == null || !consulted.get(index))) {
                form.append('?');
            } else {
                form.append(token.word().isEmpty() ? token.text() : token.word());
            }
            form.append(' ');
        }
        return form.toString();
    }

    /** The literals whose values were looked at so far. */
    public Literals consulted() {
        if (consulted == null) {
            return Literals.NONE;
        }
        List<Integer> places = consulted.stream().boxed().toList();
        return new Literals(places, new Literals(places, "").textIn(this));
    }

    String consult(int index) {
        if (consulted == null) {
            consulted = new BitSet();
        }
        consulted.set(index);
        Token token = tokens[index];
        return token.isString() ? Quotes.valueOf(token.text(), dialect) : token.text();
    }

    SqlText slice(int start, int end) {
        if (start == 0 && end == tokens.length) {
            return this;
        }
        int sliceEnd = end == tokens.length ? endOffset : token(end - 1).end;
        return new SqlText(Arrays.copyOfRange(tokens, start, end), sliceEnd, dialect, null);
    }

    Token token(int index) {
        return index >= 0 && index < tokens.length ? tokens[index] : Token.NONE;
    }

    Brackets brackets() {
        if (brackets == null) {
            brackets = new Brackets(tokens);
        }
        return brackets;
    }
}
