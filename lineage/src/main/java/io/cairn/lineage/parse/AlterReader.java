package io.cairn.lineage.parse;

import io.cairn.lineage.Rename;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Action;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the statements that rename, swap, alter, empty or drop tables. */
final class AlterReader {
    private static final Set<String> RELATIONS = Words.of("TABLE TABLES VIEW");
    private static final Set<String> MODIFIERS =
            Words.of("MATERIALIZED DYNAMIC EXTERNAL FOREIGN ICEBERG TEMPORARY TEMP STREAMING SNAPSHOT HYBRID");
    private static final Set<String> COLUMN_CHANGES = Words.of("ADD DROP RENAME CHANGE REPLACE");
    private static final Set<String> NOT_COLUMNS = Words.of("CONSTRAINT PRIMARY FOREIGN UNIQUE INDEX KEY PARTITION");

    private AlterReader() {}

    static SqlStatement alter(Cursor cursor, Parsing parsing) {
        Cursor whole = cursor.copy();
        if (!skipToName(cursor)) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        boolean isView = cursor.peek(-1).is("VIEW") || cursor.peek(-3).is("VIEW");
        cursor.accept("ONLY");
        TableName table = Names.table(cursor);
        if (cursor.accept("SWAP", "WITH")) {
            return move(StatementKind.SWAP, table, Names.table(cursor));
        }
        if (cursor.accept("RENAME", "TO")
                || cursor.accept("RENAME", "AS")
                || (cursor.remaining() == 2 && cursor.accept("RENAME"))) {
            return move(StatementKind.RENAME, table, Names.table(cursor));
        }
        if (cursor.accept("SET", "SCHEMA")) {
            return move(StatementKind.RENAME, table, TableName.of(cursor.name(), table.simpleName()));
        }
        if (cursor.accept("APPEND", "FROM")) {
            Query rows = Query.Select.allOf(new FromItem.Table(Names.table(cursor), false));
            return SqlStatement.of(
                    StatementKind.INSERT, new Query.Write(table, Query.Mode.MATCHING_NAMES, List.of(), rows));
        }
        if (cursor.contains("EXCHANGE", "PARTITION") && cursor.seek("WITH", "TABLE")) {
            Query rows = Query.Select.allOf(new FromItem.Table(Names.table(cursor), false));
            return SqlStatement.of(StatementKind.INSERT, new Query.Write(table, Query.Mode.BY_NAME, List.of(), rows));
        }
        if (isView && cursor.seek("AS") && QueryReader.startsQuery(cursor)) {
            return new CreateReader(parsing).read(whole);
        }
        boolean changesColumns = cursor.atAny(COLUMN_CHANGES) && !cursor.peek(1).isIn(NOT_COLUMNS);
        return SqlStatement.of(StatementKind.OTHER, changesColumns ? new Action.Alter(table) : Action.NOTHING);
    }

    static SqlStatement rename(Cursor cursor) {
        if (!skipToName(cursor)) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        List<Rename> renames = new ArrayList<>();
        for (Cursor pair : cursor.split()) {
            TableName from = Names.table(pair);
            pair.expect("TO");
            renames.add(new Rename(from, Names.table(pair)));
        }
        return SqlStatement.of(StatementKind.RENAME, new Action.Move(renames));
    }

    /** T-SQL's {@code sp_rename 'old', 'new'}. With a third argument it may rename something else. */
    static SqlStatement renameProcedure(Cursor cursor) {
        cursor.seek("SP_RENAME");
        List<Cursor> arguments = cursor.split();
        arguments.forEach(argument -> argument.seek("="));
        if (arguments.size() < 2
                || (arguments.size() > 2 && !arguments.get(2).name().equalsIgnoreCase("OBJECT"))) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        return move(StatementKind.RENAME, Names.inString(arguments.get(0)), Names.inString(arguments.get(1)));
    }

    static SqlStatement drop(Cursor cursor) {
        if (!skipToName(cursor) || cursor.at("FUNCTION")) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        return SqlStatement.of(StatementKind.DROP, new Action.Drop(Names.tables(cursor)));
    }

    static SqlStatement truncate(Cursor cursor) {
        skipToName(cursor);
        cursor.accept("IF", "EXISTS");
        List<Query> writes = new ArrayList<>();
        for (TableName table : Names.tables(cursor)) {
            writes.add(new Query.Write(table, Query.Mode.BY_NAME, List.of(), Query.EMPTY));
        }
        return SqlStatement.of(StatementKind.TRUNCATE, new Query.Sequence(writes));
    }

    /** Moves past the verb, and past the kind of object if that is a table or a view. */
    private static boolean skipToName(Cursor cursor) {
        cursor.advance(1);
        Cursor ahead = cursor.copy();
        ahead.skipAll(MODIFIERS);
        if (!ahead.acceptAny(RELATIONS)) {
            return false;
        }
        ahead.accept("IF", "EXISTS");
        cursor.advance(ahead.position() - cursor.position());
        return true;
    }

    private static SqlStatement move(StatementKind kind, TableName from, TableName to) {
        return SqlStatement.of(kind, new Action.Move(List.of(new Rename(from, to))));
    }
}
