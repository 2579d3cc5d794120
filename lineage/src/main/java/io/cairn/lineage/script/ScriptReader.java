package io.cairn.lineage.script;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Splitter;
import io.cairn.lineage.text.SqlText;
import io.cairn.lineage.text.Words;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Hands over the statements of a script one by one, in order. */
public final class ScriptReader {
    private static final int MAX_QUOTING_DEPTH = 16;
    private static final Set<String> PLAIN_STATEMENTS = Words.of("SELECT WITH INSERT UPDATE DELETE MERGE");
    /** In a block, anything else is procedural code. */
    private static final Set<String> STATEMENTS = Words.of("""
            SELECT WITH INSERT UPDATE DELETE MERGE REPLACE CREATE ALTER DROP TRUNCATE RENAME COPY LOAD EXPORT BULK USE
            SET EXECUTE EXEC PERFORM COMMIT ROLLBACK FROM DECLARE""");

    private final String script;
    private final Dialect dialect;
    private final Consumer<ScriptStatement> consumer;
    private final Blocks blocks;
    private final ControlFlow controlFlow;
    private final int quotingDepth;
    private int line;
    private int lineCountedTo;
    private boolean inUnquotedRoutine;

    private ScriptReader(
            String script,
            Dialect dialect,
            Consumer<ScriptStatement> consumer,
            Blocks blocks,
            int quotingDepth,
            int line) {
        this.script = script;
        this.dialect = dialect;
        this.consumer = consumer;
        this.blocks = blocks;
        this.controlFlow = new ControlFlow(blocks, this::fragment);
        this.quotingDepth = quotingDepth;
        this.line = line;
    }

    public static void read(String script, Dialect dialect, Consumer<ScriptStatement> consumer) {
        new ScriptReader(script, dialect, consumer, new Blocks(), 0, 1).readAll();
    }

    private void readAll() {
        Splitter splitter = new Splitter(script, dialect);
        while (splitter.hasNext()) {
            SqlText piece = splitter.next();
            if (piece.problem() == null) {
                readPiece(piece.cursor());
            } else {
                emit(piece, Setting.SCRIPT);
            }
            if (inUnquotedRoutine && (dialect == Dialect.TSQL ? splitter.endedBatch() : blocks.isRoutineComplete())) {
                inUnquotedRoutine = false;
                blocks.leaveRoutine();
            }
        }
    }

    private void readPiece(Cursor piece) {
        if (dialect != Dialect.TSQL && !blocks.isOpen() && piece.atAny(PLAIN_STATEMENTS)) {
            emit(piece.toText(), Setting.SCRIPT);
            return;
        }
        Cursor code = Routine.read(piece).map(this::enter).orElse(piece);
        while (!code.atEnd()) {
            Cursor statement = dialect == Dialect.TSQL ? TransactSqlBoundaries.nextStatement(code) : code.rest();
            while (!statement.atEnd()) {
                if (!controlFlow.strip(statement)) {
                    readStatement(statement.rest());
                }
            }
        }
    }

    /** Returns what is left to read of the routine's body. */
    private Cursor enter(Routine routine) {
        emit(routine.head().toText(), Setting.SCRIPT);
        boolean outermost = blocks.routine() == 0;
        blocks.enterRoutine();
        routine.parameters().forEach(blocks::declare);
        Cursor body = routine.body();
        if (!body.peek().isString()) {
            inUnquotedRoutine |= outermost;
            return body;
        }
        readQuoted(body);
        if (outermost) {
            blocks.leaveRoutine();
        }
        return body;
    }

    private void readStatement(Cursor statement) {
        Optional<Cursor> quoted = QuotedSql.in(statement);
        if (quoted.isPresent() && statement.at("DO")) {
            blocks.begin();
            readQuoted(quoted.get());
            blocks.end();
        } else if (quoted.isPresent()) {
            readQuoted(quoted.get());
        } else if (!blocks.isOpen()) {
            emit(statement.toText(), Setting.SCRIPT);
        } else if (statement.atAny(STATEMENTS) && !statement.peek(1).is(":=")) {
            emit(statement.toText(), Setting.BLOCK);
        } else {
            fragment(statement);
        }
    }

    private void readQuoted(Cursor string) {
        SqlText text = string.toText();
        String quoted = string.literal();
        if (quotingDepth < MAX_QUOTING_DEPTH) {
            new ScriptReader(quoted, dialect, consumer, blocks, quotingDepth + 1, lineOf(text)).readAll();
        } else {
            emit(text, Setting.SCRIPT);
        }
    }

    private void fragment(Cursor code) {
        for (int offset = 0; offset < code.remaining(); offset++) {
            if (code.peek(offset).is("SELECT") || code.peek(offset).is("EXECUTE")) {
                emit(code.toText(), Setting.FRAGMENT);
                return;
            }
        }
    }

    private void emit(SqlText text, Setting setting) {
        consumer.accept(new ScriptStatement(text, lineOf(text), setting, blocks.routine(), blocks.variables()));
    }

    private int lineOf(SqlText text) {
        for (; lineCountedTo < text.offset(); lineCountedTo++) {
            if (script.charAt(lineCountedTo) == '\n') {
                line++;
            }
        }
        return line;
    }
}
