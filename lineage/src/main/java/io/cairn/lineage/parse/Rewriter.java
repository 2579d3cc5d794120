package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import java.util.Set;

/**
 * Restates an expression in core SQL, leaving its structure for JSqlParser to find. By keeping track of whether an
 * operand or an operator is due, it tells keywords from names. The rules are in {@link Operands} and {@link Operators}.
 */
final class Rewriter {
    /** JSqlParser looks ahead through nested groups, so anything deeper is parsed by itself. */
    private static final int MAX_DEPTH = 12;

    private static final Set<String> SIGNS = Words.of("- + ~ ! @ | / || PRIOR CONNECT_BY_ROOT BINARY APPROXIMATE");

    final Parsing parsing;
    final CoreSql core;
    private int depth;
    private Run run = new Run();

    Rewriter(Parsing parsing, CoreSql core) {
        this.parsing = parsing;
        this.core = core;
    }

    /** Rewrites a range that must be one expression. If it is not understood, an opaque one takes its place. */
    void whole(Cursor range) {
        orOpaque(range, () -> {
            expression(range);
            range.expectEnd();
        });
    }

    /** Runs a rewrite of the range, and undoes it in favour of an opaque expression if it fails. */
    void orOpaque(Cursor range, Runnable rewrite) {
        Cursor all = range.copy();
        int mark = core.mark();
        int startDepth = depth;
        try {
            rewrite.run();
        } catch (Unreadable unreadable) {
            if (all.atEnd()) {
                throw unreadable;
            }
            parsing.report(
                    unreadable.problem() == Problem.DYNAMIC_SQL ? Problem.DYNAMIC_SQL : Problem.EXPRESSION_SYNTAX);
            depth = startDepth;
            core.resetTo(mark);
            core.standIn(Fallbacks.opaque(all, parsing));
            range.rest();
        }
    }

    /** Rewrites as many tokens as make one expression. */
    void expression(Cursor cursor) {
        if (depth == MAX_DEPTH) {
            CoreSql inner = new CoreSql();
            new Rewriter(parsing, inner).expression(cursor);
            core.standIn(new CoreParser(inner).expression());
            return;
        }
        Run outer = run;
        run = new Run();
        depth++;
        do {
            run.operandDue = false;
            prefixes(cursor);
            Operands.rewrite(this, cursor);
            while (!run.operandDue && Operators.rewrite(this, cursor)) {
                run.operators++;
            }
        } while (run.operandDue);
        depth--;
        run = outer;
    }

    /** Writes an operator that computes a value from its operands. */
    void computes() {
        infix("+");
    }

    /** Writes a comparison. JSqlParser rejects a chain of them, so later ones join on as further conditions. */
    void compares(boolean equality) {
        infix(run.compared ? "AND" : equality ? "=" : "<>");
        run.compared = true;
    }

    void connects(String logicalOperator) {
        infix(logicalOperator);
        run.compared = false;
    }

    /** Gives the operator just written a constant as its right operand, to restate a suffix. */
    void constantOperand() {
        core.constant();
        run.operandDue = false;
    }

    /** Gives the operator just written a group as its right operand. */
    void groupOperand(Cursor inside) {
        Calls.list(this, Callee.of(Effect.MASK), inside);
        run.operandDue = false;
    }

    /** Whether a unit of time would belong to this expression, and not be its alias. */
    boolean takesTimeUnit(Cursor cursor) {
        boolean afterAmount = run.operators > 0 && cursor.peek(-1).isLiteral();
        return run.inInterval || (afterAmount && (run.hadInterval || depth > 1 || cursor.remaining() > 1));
    }

    void endInterval() {
        run.inInterval = false;
    }

    private void infix(String operator) {
        core.write(operator);
        run.operandDue = true;
    }

    private void prefixes(Cursor cursor) {
        boolean negated = false;
        boolean signed = false;
        while (true) {
            boolean operandFollows = Keywords.startsOperand(cursor.peek(1));
            if (cursor.accept("NOT")) {
                negated = true;
            } else if (cursor.at("INTERVAL") && operandFollows && !Operators.atWord(cursor.following())) {
                cursor.advance(1);
                run.inInterval = true;
                run.hadInterval = true;
                signed = true;
            } else if (cursor.atAny(SIGNS) && (!cursor.peek().isName() || atPrefixWord(cursor))) {
                cursor.advance(1);
                signed = true;
            } else {
                break;
            }
        }
        if (negated) {
            core.write("NOT");
        } else if (signed) {
            core.write("-");
        }
    }

    private static boolean atPrefixWord(Cursor cursor) {
        Token next = cursor.peek(1);
        return (next.isName() || next.isString())
                && Keywords.startsOperand(next)
                && !Operators.atWord(cursor.following());
    }

    /** The state of one run of operands and operators. */
    private static final class Run {
        boolean operandDue;
        boolean compared;
        boolean inInterval;
        boolean hadInterval;
        int operators;
    }
}
