package io.cairn.lineage.script;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The definition of a procedure, function, trigger or task.
 *
 * @param body empty if there is none in SQL; a single string if it is quoted
 */
record Routine(Cursor head, List<String> parameters, Cursor body) {
    private static final Set<String> DEFINING = Words.of("CREATE ALTER");
    private static final Set<String> KINDS = Words.of("PROCEDURE PROC FUNCTION TRIGGER MACRO TASK EVENT");
    private static final Set<String> NOT_ROUTINES = Words.of("VIEW AS INDEX SCHEMA DATABASE ON (");
    private static final List<String> TRIGGER_ROWS = List.of("NEW", "OLD", "INSERTED", "DELETED");
    private static final Set<String> MODES = Words.of("IN OUT INOUT VARIADIC");
    private static final Set<String> SQL_LANGUAGES = Words.of("SQL PLPGSQL");
    private static final Set<String> BODY_STARTS = Words.of("BEGIN RETURN SELECT INSERT UPDATE DELETE MERGE");
    private static final Set<String> BEFORE_OTHER_AS = Words.of("EXECUTE EXEC");
    private static final Set<String> BEFORE_TRIGGER_EVENT = Words.of("BEFORE AFTER OF OR FOR ,");

    static Optional<Routine> read(Cursor piece) {
        if (!piece.atAny(DEFINING)) {
            return Optional.empty();
        }
        Cursor cursor = piece.copy();
        while (!cursor.atEnd() && !cursor.atAny(KINDS) && !cursor.atAny(NOT_ROUTINES)) {
            if (cursor.next().is("TABLE") && !cursor.at("FUNCTION")) {
                return Optional.empty();
            }
        }
        if (cursor.at("EVENT", "TABLE") || !cursor.acceptAny(KINDS)) {
            return Optional.empty();
        }
        List<String> parameters = cursor.peek(-1).is("TRIGGER") ? TRIGGER_ROWS : parameters(cursor.copy());
        if (isSql(cursor.copy())) {
            cursor.until(Routine::atBody);
        } else {
            cursor.rest();
        }
        Cursor head = cursor.since(piece.position());
        cursor.accept("AS");
        cursor.accept("TABLE");
        if (cursor.peek().isString()) {
            cursor.advance(1);
            return Optional.of(new Routine(head, parameters, cursor.since(cursor.position() - 1)));
        }
        return Optional.of(new Routine(head, parameters, cursor));
    }

    static boolean isSql(Cursor definition) {
        return !definition.seek("LANGUAGE")
                || definition.atAny(SQL_LANGUAGES)
                || (definition.peek().isString()
                        && SQL_LANGUAGES.contains(definition.literal().toUpperCase(Locale.ROOT)));
    }

    private static List<String> parameters(Cursor cursor) {
        cursor.until(at -> at.at("(") || atBody(at));
        List<String> names = new ArrayList<>();
        if (cursor.atGroup()) {
            for (Cursor parameter : cursor.group().split()) {
                parameter.skipAll(MODES);
                if (parameter.remaining() > 1 || cursor.dialect() == Dialect.DUCKDB) {
                    names.add(parameter.peek().word());
                }
            }
        }
        return names;
    }

    private static boolean atBody(Cursor cursor) {
        Token before = cursor.peek(-1);
        if (cursor.at("AS")) {
            return !before.isIn(BEFORE_OTHER_AS) && before.kind() != Token.Kind.VARIABLE;
        }
        return cursor.atAny(BODY_STARTS) && !before.isIn(BEFORE_TRIGGER_EVENT) && !before.is(".");
    }
}
