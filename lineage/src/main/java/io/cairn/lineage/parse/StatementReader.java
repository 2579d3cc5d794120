package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.script.Setting;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Action;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads a statement's first words, and hands it to the reader for its kind. */
final class StatementReader {
    private static final Set<String> TRANSACTION_CONTROL =
            Words.of("BEGIN START COMMIT ROLLBACK END ABORT SAVEPOINT RELEASE SAVE XA");
    /** Statements that move no data between tables. */
    private static final Set<String> INERT = Words.of("""
            SHOW DESC DESCRIBE EXPLAIN ANALYZE ANALYSE VACUUM OPTIMIZE REFRESH UNCACHE CLEAR GRANT REVOKE DENY COMMENT
            LOCK UNLOCK CHECKPOINT REINDEX CLUSTER LISTEN UNLISTEN NOTIFY DISCARD DEALLOCATE FETCH MOVE CLOSE OPEN PUT
            GET LIST LS REMOVE RM UNDROP PRAGMA INSTALL FORCE ATTACH DETACH MSCK REPAIR RESTORE FSCK REORG ADD FLUSH
            KILL CHECK CHECKSUM DBCC WAITFOR BACKUP RAISERROR THROW RAISE SECURITY REASSIGN IMPORT HELP SUMMARIZE
            CONVERT GENERATE SYNC CANCEL UNSET GOTO BREAK CONTINUE SIGNAL""");
    /** Statements of which only the subqueries matter. */
    private static final Set<String> EVALUATING = Words.of("CALL PRINT RETURN ASSERT");

    private final Parsing parsing;

    StatementReader(Parsing parsing) {
        this.parsing = parsing;
    }

    SqlStatement read(Cursor cursor) {
        if (parsing.setting() == Setting.FRAGMENT) {
            return SqlStatement.of(StatementKind.OTHER, embeddedQueries(cursor));
        }
        return read(cursor, false);
    }

    /** Reads a change that stands where a query could, and yields what it returns. */
    Query readNested(Cursor cursor) {
        return read(cursor, true).query();
    }

    private SqlStatement read(Cursor cursor, boolean nested) {
        String verb = cursor.peek().word();
        return switch (verb) {
            case "WITH" -> with(cursor);
            case "FROM" ->
                cursor.contains("INSERT") ? new InsertReader(parsing, false).fromFirst(cursor) : query(cursor);
            case "SELECT", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "PERFORM", "(" -> query(cursor);
            case "INSERT", "REPLACE" ->
                cursor.at("REPLACE", "TABLE")
                        ? new CreateReader(parsing).read(cursor)
                        : new InsertReader(parsing, nested).read(cursor);
            case "UPDATE" ->
                cursor.peek(1).is("STATISTICS")
                        ? SqlStatement.of(StatementKind.OTHER)
                        : new ChangeReader(parsing, nested, cursor.dialect()).update(cursor);
            case "DELETE" -> new ChangeReader(parsing, nested, cursor.dialect()).delete(cursor);
            case "MERGE" -> new MergeReader(parsing, nested).read(cursor);
            case "APPLY" -> new MergeReader(parsing, nested).applyChanges(cursor);
            case "CREATE", "CACHE" -> new CreateReader(parsing).read(cursor);
            case "DECLARE" -> new CreateReader(parsing).tableVariable(cursor.following());
            case "ALTER" -> AlterReader.alter(cursor, parsing);
            case "RENAME" -> AlterReader.rename(cursor);
            case "DROP" -> AlterReader.drop(cursor);
            case "TRUNCATE" -> AlterReader.truncate(cursor);
            case "COPY", "LOAD", "BULK", "EXPORT", "UNLOAD" -> new CopyReader(parsing).read(cursor);
            case "USE", "SET", "RESET" ->
                SqlStatement.of(
                        StatementKind.SET,
                        DefaultsReader.read(cursor.copy()).orElseGet(() -> new Action.Run(embeddedQueries(cursor))));
            case "PREPARE" -> cursor.seek("AS") ? read(cursor, false) : execute(cursor);
            case "EXEC", "EXECUTE", "DO" -> execute(cursor);
            default -> other(verb, cursor);
        };
    }

    private SqlStatement other(String verb, Cursor cursor) {
        if (TRANSACTION_CONTROL.contains(verb)) {
            return SqlStatement.of(StatementKind.TRANSACTION);
        }
        if (EVALUATING.contains(verb)) {
            return SqlStatement.of(StatementKind.OTHER, embeddedQueries(cursor));
        }
        if (!INERT.contains(verb)) {
            throw new Unreadable(Problem.UNKNOWN_STATEMENT);
        }
        return SqlStatement.of(StatementKind.OTHER);
    }

    private SqlStatement with(Cursor cursor) {
        UnaryOperator<Query> with = CommonTables.read(cursor, parsing);
        if (cursor.at("WITH")) {
            throw new Unreadable();
        }
        SqlStatement body = read(cursor, false);
        return SqlStatement.of(body.kind(), with.apply(body.query()), body.replaces());
    }

    private SqlStatement query(Cursor cursor) {
        boolean discards = cursor.at("PERFORM");
        Query query = parsing.query(cursor);
        boolean makesTable = cursor.has(Feature.SELECT_INTO_TABLE)
                && (parsing.setting() == Setting.SCRIPT || cursor.dialect() == Dialect.TSQL);
        Optional<Cursor> into = parsing.into();
        if (into.isPresent() && (makesTable || into.get().atAny(CreateReader.TEMPORARY))) {
            return CreateReader.selectInto(into.get(), query);
        }
        return SqlStatement.of(discards || into.isPresent() ? StatementKind.OTHER : StatementKind.QUERY, query);
    }

    /** Running a procedure or a prepared statement by name is understood. Running a computed string is not. */
    private SqlStatement execute(Cursor cursor) {
        cursor.advance(1);
        if (cursor.dialect() == Dialect.TSQL && cursor.contains("SP_RENAME")) {
            return AlterReader.renameProcedure(cursor);
        }
        boolean runsByName = cursor.dialect() == Dialect.TSQL
                ? !cursor.at("(") && !cursor.contains("SP_EXECUTESQL")
                : cursor.peek().isName()
                        && !cursor.at("IMMEDIATE")
                        && !cursor.contains("FROM")
                        && parsing.setting() == Setting.SCRIPT;
        if (!runsByName) {
            parsing.report(Problem.DYNAMIC_SQL);
        }
        return SqlStatement.of(StatementKind.OTHER);
    }

    private Query embeddedQueries(Cursor cursor) {
        List<Query> queries = new ArrayList<>();
        while (!cursor.atEnd()) {
            if (cursor.at("(") && QueryReader.isQuery(cursor.inside())) {
                queries.add(parsing.query(cursor.group()));
            } else if (cursor.at("SELECT") || (cursor.at("WITH") && QueryReader.startsQuery(cursor))) {
                queries.add(parsing.query(cursor));
            } else if (cursor.atGroup()) {
                queries.add(embeddedQueries(cursor.group()));
            } else if (cursor.next().is("EXECUTE")) {
                parsing.report(Problem.DYNAMIC_SQL);
            }
        }
        return new Query.Sequence(queries);
    }
}
