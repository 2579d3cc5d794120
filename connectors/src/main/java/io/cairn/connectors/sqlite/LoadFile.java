package io.cairn.connectors.sqlite;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** Opens a SQLite file for a load, and explains its failures. SQLite's own messages name columns, not values. */
record LoadFile(Path path, LoadContext context) {
    private static final int LOCK_WAIT_MILLIS = 30_000;

    static String parseName(String table) {
        List<String> name = TableNames.parse(table, NameCase.INSENSITIVE, 2, "the table's name");
        if (name.size() == 2 && !name.get(0).equalsIgnoreCase("main")) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "SQLite has no schema '" + name.get(0) + "'. Write the table's name alone.");
        }
        return name.get(name.size() - 1);
    }

    Sql open(boolean forWriting) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setReadOnly(!forWriting);
        settings.setBusyTimeout(LOCK_WAIT_MILLIS);
        settings.setGetGeneratedKeys(false);
        settings.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        try {
            return new Sql(settings.createConnection("jdbc:sqlite:" + path.toUri()), context.cancellation());
        } catch (SQLException e) {
            throw explain(forWriting ? ErrorCode.TARGET_FAILED : ErrorCode.SOURCE_FAILED, e);
        }
    }

    /** A writer that was killed leaves a journal, which only a connection that may write can roll back. */
    void recover() throws SQLException {
        if (Files.exists(Path.of(path + "-journal")) && Files.isWritable(path)) {
            try (Sql sql = open(true)) {
                sql.any("select 1 from sqlite_schema");
            }
        }
    }

    CairnException explain(ErrorCode code, SQLException failure) {
        if (failure.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
            return new CairnException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "The file " + path + " stayed locked by another program or load for " + LOCK_WAIT_MILLIS / 1000
                            + " s. Run again later.");
        }
        String cause = cause(failure);
        return new CairnException(
                code,
                "SQLite could not " + (code == ErrorCode.TARGET_FAILED ? "write " : "read ") + path + ": " + cause
                        + ".");
    }

    /** The stored name of a table or view. */
    static Optional<String> find(Sql sql, String name) throws SQLException {
        return sql
                .texts(
                        "select name from sqlite_schema where type in ('table', 'view') and name = ? collate nocase",
                        name)
                .stream()
                .findFirst();
    }

    static List<Column> describe(Sql sql, String table) throws SQLException {
        return sql.list(
                "select name, type from pragma_table_xinfo(?) where hidden <> 1",
                row -> column(row.getString(1), row.getString(2)),
                table);
    }

    static Column column(String name, String declared) {
        return new Column(name, SqliteTypes.logical(declared), true, declared);
    }

    static String cause(SQLException failure) {
        return DriverMessages.firstLine(failure)
                .replaceFirst("^\\[SQLITE_CONSTRAINT_TRIGGER].*", "a trigger refused a row")
                .replaceFirst("^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
    }
}
