package io.cairn.lineage.script;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import java.util.Set;
import java.util.function.Consumer;

/** Takes procedural words off the front of a piece. Every branch counts for lineage, so none is evaluated. */
final class ControlFlow {
    private static final Set<String> AFTER_TRANSACTION_BEGIN =
            Words.of("TRANSACTION TRAN WORK ISOLATION READ NAME DEFERRED IMMEDIATE EXCLUSIVE DISTRIBUTED");
    private static final Set<String> BLOCK_OPTIONS = Words.of("TRY CATCH NOT ATOMIC");
    private static final Set<String> ENDED_CONSTRUCTS = Words.of("IF LOOP WHILE FOR REPEAT CASE");
    private static final Set<String> LABELLED = Words.of("BEGIN LOOP WHILE FOR REPEAT");
    private static final Set<String> LOOP_BODY = Words.of("DO LOOP");

    private final Blocks blocks;
    private final Consumer<Cursor> fragments;

    ControlFlow(Blocks blocks, Consumer<Cursor> fragments) {
        this.blocks = blocks;
        this.fragments = fragments;
    }

    /** Consumes one construct's opening or closing words, if the piece starts with any. */
    boolean strip(Cursor piece) {
        if (stripLabel(piece)) {
            return true;
        }
        if (blocks.isDeclaring() && !piece.at("BEGIN")) {
            piece.accept("DECLARE");
            declare(piece);
            return true;
        }
        switch (piece.peek().word()) {
            case "BEGIN" -> {
                return begin(piece);
            }
            case "END" -> {
                return end(piece);
            }
            case "IF", "ELSIF", "ELSEIF", "WHEN", "CASE" -> condition(piece, Set.of("THEN"));
            case "WHILE", "UNTIL" -> condition(piece, LOOP_BODY);
            case "FOR", "FOREACH" -> {
                blocks.declare(piece.peek(1));
                condition(piece, LOOP_BODY);
            }
            case "ELSE", "LOOP", "REPEAT", "EXCEPTION" -> piece.advance(1);
            case "DECLARE", "LET" -> {
                if (piece.dialect() == Dialect.TSQL && piece.contains("TABLE", "(")) {
                    return false;
                }
                declaration(piece);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean stripLabel(Cursor piece) {
        boolean labelled = piece.peek(2).isIn(LABELLED) || piece.dialect() == Dialect.TSQL;
        if (piece.peek(1).is(":") && piece.peek().isName() && labelled) {
            piece.advance(2);
            return true;
        }
        return piece.at("<", "<") && piece.seek(">", ">");
    }

    private boolean begin(Cursor piece) {
        boolean bare = piece.remaining() == 1 && piece.dialect() != Dialect.TSQL && !blocks.isOpen();
        if (bare || piece.peek(1).isIn(AFTER_TRANSACTION_BEGIN)) {
            return false;
        }
        piece.advance(1);
        piece.skipAll(BLOCK_OPTIONS);
        blocks.begin();
        return true;
    }

    private boolean end(Cursor piece) {
        if (!piece.peek(1).isIn(ENDED_CONSTRUCTS)) {
            if (!blocks.isOpen()) {
                return false;
            }
            blocks.end();
        }
        piece.rest();
        return true;
    }

    private void condition(Cursor piece, Set<String> closingWords) {
        piece.advance(1);
        fragments.accept(piece.untilAny(closingWords));
        piece.advance(1);
    }

    private void declaration(Cursor piece) {
        boolean opensSection = piece.next().is("DECLARE")
                && switch (piece.dialect()) {
                    case SNOWFLAKE -> true;
                    case POSTGRES, REDSHIFT -> blocks.isOpen();
                    default -> false;
                };
        if (opensSection) {
            blocks.startDeclaring();
        }
        piece.accept("OR", "REPLACE");
        piece.accept("VARIABLE");
        declare(piece);
    }

    private void declare(Cursor piece) {
        if (piece.at("BEGIN")) {
            return;
        }
        do {
            blocks.declare(piece.next());
        } while (piece.accept(","));
        fragments.accept(piece.until("BEGIN"));
    }
}
