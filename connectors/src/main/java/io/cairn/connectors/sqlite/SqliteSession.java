package io.cairn.connectors.sqlite;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A SQLite file opened for reading. */
final class SqliteSession implements Session {
    private static final int LOCK_WAIT_MILLIS = 5_000;
    private static final int STEPS_BETWEEN_CLOCK_CHECKS = 100_000;

    private final Path file;
    private final Connection connection;
    private final Queries queries;

    private SqliteSession(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
        this.queries = new Queries(connection, 0);
    }

    static SqliteSession open(Path file) {
        SqliteSession session = connect(file);
        try {
            // SQLite does not look at the file until it is asked for something.
            session.queries.text("select count(*) from sqlite_schema");
            return session;
        } catch (SQLException e) {
            session.close();
            throw explain(file, e);
        }
    }

    private static SqliteSession connect(Path file) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setReadOnly(true);
        settings.setBusyTimeout(LOCK_WAIT_MILLIS);
        try {
            // As a URI, so that a question mark in the name does not start the driver's parameters.
            return new SqliteSession(file, settings.createConnection("jdbc:sqlite:" + file.toUri()));
        } catch (SQLException e) {
            throw explain(file, e);
        }
    }

    /** Reads everything before it reports anything, since a reader can keep the file's own writers waiting. */
    @Override
    public void readInventory(Scope scope, InventorySink sink) {
        SqliteInventory inventory;
        try {
            limitTime();
            queries.execute("begin");
            inventory = SqliteInventory.read(queries);
            queries.execute("rollback");
        } catch (SQLException e) {
            throw explain(file, e);
        }
        inventory.report(new Listing(scope, sink));
    }

    /** The driver's own query timeout bounds only the wait for a lock. */
    private void limitTime() throws SQLException {
        Instant deadline = Instant.now().plusSeconds(Queries.TIME_LIMIT_SECONDS);
        ProgressHandler.setHandler(connection, STEPS_BETWEEN_CLOCK_CHECKS, new ProgressHandler() {
            @Override
            protected int progress() {
                return Instant.now().isAfter(deadline) ? 1 : 0;
            }
        });
    }

    private static CairnException explain(Path file, SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
            case SQLITE_NOTADB ->
                new CairnException(
                        ErrorCode.SOURCE_FAILED,
                        "The file " + file
                                + " is not a SQLite database, or is encrypted. Check the path and the address's scheme.",
                        failure);
            case SQLITE_BUSY ->
                new CairnException(
                        ErrorCode.SOURCE_UNREACHABLE,
                        "The file " + file + " is locked by a program that is writing to it. Crawl again later.",
                        failure);
            case SQLITE_INTERRUPT ->
                new CairnException(
                        ErrorCode.SOURCE_TIMEOUT,
                        "Listing " + file + " took more than " + Queries.TIME_LIMIT_SECONDS + " s.",
                        failure);
            default ->
                new CairnException(
                        ErrorCode.SOURCE_FAILED,
                        "SQLite could not read " + file + ": " + DriverMessages.firstLine(failure) + ".",
                        failure);
        };
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return Optional.of(new SqliteContents(file, connection, queries, dataset));
    }

    @Override
    public QueryConventions queryConventions() {
        return new SqliteConventions();
    }

    @Override
    public void cancel() {
        queries.cancel();
    }

    @Override
    public void close() {
        queries.close();
    }
}
