package io.cairn.testing.warehouse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.PublicKey;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The state of one stand-in: an in-memory DuckDB, with a database called {@code standin} for its own records. */
final class Account implements AutoCloseable {
    final Vendor vendor;
    final Metadata metadata;
    final StagedFiles files = new StagedFiles();
    final Queue<String> received = new ConcurrentLinkedQueue<>();
    /** Rows of the history, which go to DuckDB only when a system view is read. */
    final Queue<List<String>> unwritten = new ConcurrentLinkedQueue<>();

    final Set<String> unreadable = ConcurrentHashMap.newKeySet();
    volatile Consumer<String> before = sql -> {};
    volatile Consumer<String> after = sql -> {};
    volatile boolean expired;
    volatile Duration tokenLifetime = Duration.ofHours(1);
    volatile @Nullable PublicKey publicKey;
    volatile int mostMetadataRows = 100_000;
    volatile int mostResultRows = Integer.MAX_VALUE;
    volatile String lastTag = "";

    private final DuckDBConnection database;
    private volatile Duration clockOffset = Duration.ZERO;

    Account(Vendor vendor) {
        this.vendor = vendor;
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "threads",
                "2",
                "memory_limit",
                "1GB"));
        try {
            this.database = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        this.metadata = new Metadata(this);
        administer(script("records"));
        administer(script("refresh"));
        administer(script(vendor.name().toLowerCase(Locale.ROOT)));
    }

    static String script(String name) {
        try (InputStream stream = Objects.requireNonNull(Account.class.getResourceAsStream(name + ".sql"))) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    SqlSession openSession(String tag) {
        try {
            Connection connection = database.duplicate();
            return vendor == Vendor.SNOWFLAKE
                    ? new SnowflakeSql(this, connection, tag)
                    : new DatabricksSql(this, connection, tag);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    Instant now() {
        return Instant.now().plus(clockOffset);
    }

    synchronized void advance(Duration time) {
        clockOffset = clockOffset.plus(time);
        administer("update standin.settings set clock_offset = " + clockOffset.toMillis());
    }

    /** Runs DuckDB's own SQL, outside any session's transaction. */
    synchronized Answer administer(String sql) {
        try (Statement statement = database.createStatement()) {
            return Answer.of(statement, statement.execute(sql));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized void writeHistory() {
        append(
                "logged",
                Stream.generate(unwritten::poll).takeWhile(Objects::nonNull).toList());
    }

    /** Adds to one of the tables of texts in {@code standin}. */
    synchronized void append(String table, List<List<String>> rows) {
        try (DuckDBAppender appender = database.createAppender("standin", "main", table)) {
            for (List<String> row : rows) {
                appender.beginRow();
                for (String cell : row) {
                    appender.append(cell);
                }
                appender.endRow();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public synchronized void close() {
        files.delete();
        try {
            database.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
