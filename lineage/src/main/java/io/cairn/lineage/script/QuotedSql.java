package io.cairn.lineage.script;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import java.util.Optional;
import java.util.Set;

/** SQL that a statement carries in a string and runs at once. */
final class QuotedSql {
    private static final Set<String> EXECUTE = Words.of("EXECUTE EXEC");
    private static final Set<String> AFTER_SQL = Words.of("USING INTO , AT");

    private QuotedSql() {}

    /** The string of DO, EXECUTE IMMEDIATE, EXEC or UNLOAD, unless it is put together at run time. */
    static Optional<Cursor> in(Cursor statement) {
        Cursor cursor = statement.copy();
        if (cursor.accept("DO")) {
            cursor.until(at -> at.peek().isString());
            return cursor.atEnd() || !Routine.isSql(statement.copy()) ? Optional.empty() : Optional.of(cursor);
        }
        if (!cursor.acceptAny(EXECUTE) && !cursor.accept("UNLOAD")) {
            return Optional.empty();
        }
        cursor.accept("IMMEDIATE");
        cursor.accept("SYS", ".");
        cursor.accept("SP_EXECUTESQL");
        Cursor argument = cursor.at("(") && cursor.atGroup() ? cursor.group() : cursor;
        boolean alone = argument.remaining() == 1 || argument.peek(1).isIn(AFTER_SQL);
        return argument.peek().isString() && alone ? Optional.of(argument) : Optional.empty();
    }
}
