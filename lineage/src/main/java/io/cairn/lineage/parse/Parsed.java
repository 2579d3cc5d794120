package io.cairn.lineage.parse;

import io.cairn.lineage.StatementKind;
import io.cairn.lineage.script.Setting;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.SqlText;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SqlStatement;
import org.jspecify.annotations.Nullable;

/** A statement's tree, and why it is incomplete, if it is. A failed statement has an empty tree. */
public record Parsed(SqlStatement statement, @Nullable Problem problem, boolean failed) {
    /** The deepest nesting of brackets and CASE that is read. */
    public static final int MAX_DEPTH = 1000;

    public static Parsed of(SqlText text, Setting setting) {
        Problem refusal = text.problem();
        if (refusal != null) {
            return failure(refusal);
        }
        if (text.depth() > MAX_DEPTH) {
            return failure(Problem.TOO_DEEP);
        }
        if (!text.isBalanced()) {
            return failure(Problem.UNBALANCED);
        }
        Parsing parsing = new Parsing(setting);
        try {
            SqlStatement statement = new StatementReader(parsing).read(text.cursor());
            boolean foundNothing = statement.query() instanceof Query.Opaque opaque
                    && opaque.tables().isEmpty();
            return foundNothing ? failure(Problem.STATEMENT_SYNTAX) : new Parsed(statement, parsing.problem(), false);
        } catch (Unreadable unreadable) {
            return unreadable.problem() == Problem.UNKNOWN_STATEMENT
                    ? failure(unreadable.problem())
                    : tablesOnly(text.cursor(), unreadable.problem());
        }
    }

    public static Parsed failure(Problem problem) {
        return new Parsed(SqlStatement.of(StatementKind.OTHER), problem, true);
    }

    private static Parsed tablesOnly(Cursor statement, Problem problem) {
        SqlStatement coarse = Fallbacks.statement(statement);
        boolean foundNothing =
                coarse.query() instanceof Query.Opaque opaque && opaque.tables().isEmpty();
        return foundNothing && problem != Problem.DYNAMIC_SQL ? failure(problem) : new Parsed(coarse, problem, false);
    }
}
