package io.cairn.lineage.script;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import java.util.Set;

/** Finds where a T-SQL statement ends, since it needs no semicolon. */
final class TransactSqlBoundaries {
    private static final Set<String> STARTS = Words.of("""
            SELECT INSERT UPDATE DELETE MERGE WITH CREATE ALTER DROP TRUNCATE DECLARE SET IF ELSE WHILE BEGIN END
            EXEC EXECUTE PRINT RETURN USE COMMIT ROLLBACK OPEN CLOSE FETCH DEALLOCATE RAISERROR THROW GRANT DENY
            REVOKE BREAK CONTINUE GOTO WAITFOR DBCC BULK""");
    private static final Set<String> EXPECTS_MORE =
            Words.of("UNION ALL EXCEPT INTERSECT AS FOR THEN . , GRANT DENY REVOKE BULK");
    private static final Set<String> CHANGES = Words.of("SELECT INSERT UPDATE DELETE MERGE");
    private static final Set<String> INSERT_SOURCES = Words.of("SELECT EXEC EXECUTE VALUES");
    private static final Set<String> TABLE_PARTS = Words.of("COLUMN CONSTRAINT PERIOD");

    private String verb;
    private boolean hasBody;

    private TransactSqlBoundaries(String verb) {
        this.verb = verb;
    }

    /** Takes one statement off the front of the piece. */
    static Cursor nextStatement(Cursor piece) {
        int start = piece.position();
        TransactSqlBoundaries statement = new TransactSqlBoundaries(piece.peek().word());
        piece.skip();
        piece.until(statement::endsAt);
        return piece.since(start);
    }

    private boolean endsAt(Cursor cursor) {
        String word = cursor.peek().word();
        if (verb.equals("WITH") && CHANGES.contains(word)) {
            verb = word;
            return false;
        }
        boolean awaitsQuery = cursor.peek(-1).is("AS") || (verb.equals("INSERT") && !hasBody);
        if (word.equals("WITH") && awaitsQuery && atCommonTable(cursor.following())) {
            verb = word;
            return false;
        }
        boolean startsBody = verb.equals("INSERT") ? INSERT_SOURCES.contains(word) : word.equals("SET");
        if (startsBody && !hasBody && (verb.equals("INSERT") || verb.equals("UPDATE"))) {
            hasBody = true;
            return false;
        }
        return STARTS.contains(word) && !cursor.peek(-1).isIn(EXPECTS_MORE) && !continuesAt(cursor, word);
    }

    private boolean continuesAt(Cursor cursor, String word) {
        Token next = cursor.peek(1);
        return switch (word) {
            case "WITH" -> !atCommonTable(cursor.following());
            case "SET" -> verb.equals("MERGE") || (isDefinition() && next.kind() != Token.Kind.VARIABLE);
            case "UPDATE", "DELETE" -> isDefinition() && cursor.peek(-1).is("ON");
            case "IF" -> next.is("EXISTS") && !cursor.peek(2).is("(");
            case "FETCH" -> cursor.peek(-1).is("ROWS") || cursor.peek(-1).is("ROW");
            case "MERGE" -> next.is("JOIN") || next.is("UNION");
            case "DROP", "ALTER" -> next.isIn(TABLE_PARTS) || cursor.peek(-1).is("OR");
            default -> false;
        };
    }

    private boolean isDefinition() {
        return verb.equals("ALTER") || verb.equals("CREATE");
    }

    private static boolean atCommonTable(Cursor cursor) {
        boolean named = cursor.next().isName();
        cursor.skipParentheses();
        return named && cursor.at("AS", "(");
    }
}
