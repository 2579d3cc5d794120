package io.cairn.catalog.store;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.jooq.SQLDialect;
import org.sqlite.SQLiteConfig;

/** The embedded store: one file, in write-ahead mode, synced at every commit. */
final class SqliteBackend implements Backend {
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;
    private static final int CACHE_KIBIBYTES = 16_384;

    private final Path file;

    SqliteBackend(Path file) {
        this.file = file.toAbsolutePath();
    }

    @Override
    public SQLDialect dialect() {
        return SQLDialect.SQLITE;
    }

    @Override
    public String describe() {
        return file.toString();
    }

    @Override
    public Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setCacheSize(-CACHE_KIBIBYTES);
        config.enforceForeignKeys(true);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        config.setPageSize(ErasableLines.PAGE_BYTES);
        config.setGetGeneratedKeys(false);
        return config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    /** A deferred transaction that starts to write fails at once when another writes, whatever the busy timeout. */
    @Override
    public String beginWrite() {
        return "begin immediate";
    }

    /** Deleted rows are zeroed in their pages, but the write-ahead log still has older copies of those pages. */
    @Override
    public void eraseDeleted(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("pragma wal_checkpoint(truncate)");
        }
    }

    @Override
    public void exclusively(Runnable action) throws SQLException, IOException {
        try (ExclusiveLock ignored = ExclusiveLock.take(file.resolveSibling(file.getFileName() + ".lock"))) {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("pragma journal_mode = wal");
            }
            action.run();
        }
    }

    @Override
    public Optional<String> schema() {
        return Optional.empty();
    }
}
