package io.cairn.testing;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/**
 * A real PostgreSQL: in a container where Docker answers, else from the machine's own programs. With neither, the
 * calling test is skipped, or fails under {@code CI=true}; so ask for it in a test or a {@code @Before} method, not in
 * a static field.
 */
public final class TestPostgres implements AutoCloseable {
    /** The superuser. */
    public static final String USER = "postgres";

    public static final String PASSWORD = "granite-tarn-41";

    private static final Map<String, String> DEFAULT_SETTINGS = Map.of(
            "fsync", "off",
            "synchronous_commit", "off",
            "full_page_writes", "off",
            "max_locks_per_transaction", "512",
            "password_encryption", "scram-sha-256",
            "shared_preload_libraries", "pg_stat_statements");

    private static @Nullable TestPostgres shared;

    private final PostgresServer server;
    private final AtomicInteger databases = new AtomicInteger();
    private final AtomicInteger logins = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();

    private TestPostgres(PostgresServer server) {
        this.server = server;
    }

    /** The one server of this JVM, started on first use and stopped at exit. Do not close it. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = start(Map.of());
        }
        return shared;
    }

    /** A server of the caller's own, with these settings on top of the usual ones. */
    public static TestPostgres start(Map<String, String> extraSettings) {
        Map<String, String> settings = new TreeMap<>(DEFAULT_SETTINGS);
        settings.putAll(extraSettings);
        TestPostgres postgres = new TestPostgres(startServer(settings));
        Runtime.getRuntime().addShutdownHook(new Thread(postgres::close));
        return postgres;
    }

    private static PostgresServer startServer(Map<String, String> settings) {
        if (ContainerPostgres.dockerAnswers()) {
            return ContainerPostgres.start(settings);
        }
        Optional<Path> programs = LocalPostgres.findPrograms();
        if (programs.isPresent()) {
            return LocalPostgres.start(programs.get(), settings);
        }
        String reason = "This test needs PostgreSQL: start Docker, or install the server so that initdb is on PATH.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new IllegalStateException(reason);
        }
        return Assumptions.abort(reason);
    }

    public String host() {
        return server.host();
    }

    public int port() {
        return server.port();
    }

    /** The superuser's address for the whole server, with no database in it. */
    public String address() {
        return address(USER, PASSWORD);
    }

    public String address(String user, String password) {
        return "postgresql://" + user + ":" + password + "@" + host() + ":" + port();
    }

    /** A new, empty database with a name of its own. */
    public TestDatabase createDatabase() {
        return createDatabase("test_" + databases.incrementAndGet());
    }

    public TestDatabase createDatabase(String name) {
        execute("create database " + TestDatabase.quote(name));
        return new TestDatabase(this, name);
    }

    /** Makes a login that has been granted nothing, and returns its name. */
    public String createLogin(String password) {
        String name = "login_" + logins.incrementAndGet();
        execute("create role " + name + " login password '" + password.replace("'", "''") + "'");
        return name;
    }

    /** Runs statements as the superuser, in the database {@code postgres}. */
    public void execute(String sql) {
        new TestDatabase(this, "postgres").execute(sql);
    }

    /** Copies what a server started with {@code logging_collector=on} has logged so far into an existing folder. */
    public void copyLogsTo(Path folder) {
        server.copyLogsTo(folder);
    }

    void runScript(String database, Path script) {
        server.runScript(database, script);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            server.stop();
        }
    }
}
