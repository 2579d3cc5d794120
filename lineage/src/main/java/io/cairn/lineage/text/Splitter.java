package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Cuts a script at its semicolons, holding the tokens of one piece at a time. */
public final class Splitter {
    /** The longest statement that is read, in characters. */
    public static final int MAX_LENGTH = 8_000_000;

    private static final int TOKENS_KEPT_WHEN_TOO_LARGE = 50;

    private final Lexer lexer;
    private final Dialect dialect;
    private boolean endedBatch;

    public Splitter(String script, Dialect dialect) {
        this.lexer = new Lexer(script, dialect);
        this.dialect = dialect;
    }

    public boolean hasNext() {
        return lexer.hasNext();
    }

    /** The next piece, which may have no tokens. */
    public SqlText next() {
        List<Token> tokens = new ArrayList<>(128);
        Token last = Token.NONE;
        Problem problem = null;
        boolean mayHoldLists = false;
        Token token = lexer.next();
        int start = token.start;
        for (; token.kind() != Kind.TERMINATOR && token.kind() != Kind.END; token = lexer.next()) {
            mayHoldLists = mayHoldLists || (token.is("(") && (last.is("IN") || last.is("VALUES")));
            last = token;
            if (problem == null) {
                tokens.add(token);
                if (token.end - start > MAX_LENGTH) {
                    problem = Problem.TOO_LARGE;
                    tokens = new ArrayList<>(tokens.subList(0, Math.min(tokens.size(), TOKENS_KEPT_WHEN_TOO_LARGE)));
                } else if (token.kind() == Kind.UNTERMINATED) {
                    problem = Problem.UNTERMINATED;
                }
            }
        }
        endedBatch = token.kind() == Kind.END;
        if (last.is("STDIN") && tokens.get(0).is("COPY")) {
            lexer.skipInlineRows();
        }
        return new SqlText(
                mayHoldLists ? ValueLists.collapse(tokens) : tokens.toArray(new Token[0]), last.end, dialect, problem);
    }

    /** Whether GO or the end of the script followed the last piece. */
    public boolean endedBatch() {
        return endedBatch;
    }
}
