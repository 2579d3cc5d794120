package io.cairn.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;

/**
 * A real MariaDB: from the machine's own programs, else in a container. {@code CAIRN_TEST_MYSQLD} names a MySQL server
 * program to test against instead. With none, the calling test is skipped, or fails under {@code CI=true}.
 */
public final class TestMariaDb {
    public static final String USER = "tester";
    public static final String PASSWORD = "basalt-ridge-58";
    private static final String IMAGE = "mariadb:10.11";
    private static final int IMAGE_PORT = 3306;
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private static @Nullable TestMariaDb shared;

    private final String host;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();

    private TestMariaDb(String host, int port) {
        this.host = host;
        this.port = port;
    }

    /** The one server of this JVM, started on first use and stopped at exit. */
    public static synchronized TestMariaDb shared() {
        if (shared == null) {
            try {
                shared = start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    private static TestMariaDb start() throws IOException {
        String mysql = System.getenv("CAIRN_TEST_MYSQLD");
        if (mysql != null) {
            return startLocal(
                    mysql, List.of(mysql, "--no-defaults", "--initialize-insecure"), "--mysqlx=off", "--skip-log-bin");
        }
        Optional<String> server = program("mariadbd");
        Optional<String> installer = program("mariadb-install-db");
        if (server.isPresent() && installer.isPresent()) {
            return startLocal(server.get(), List.of(installer.get(), "--no-defaults", "--skip-test-db"));
        }
        if (ContainerPostgres.dockerAnswers()) {
            return startContainer();
        }
        String reason = "This test needs MariaDB: start Docker, or install the server so that mariadbd is on PATH.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new IllegalStateException(reason);
        }
        return Assumptions.abort(reason);
    }

    private static Optional<String> program(String name) {
        return Stream.concat(
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv().getOrDefault("PATH", "")),
                        Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }

    private static String grants() {
        return "create user %1$s@'%%' identified by '%2$s';\ngrant all on *.* to %1$s@'%%' with grant option;\n"
                .formatted(USER, PASSWORD);
    }

    private static TestMariaDb startLocal(String server, List<String> installer, String... options) throws IOException {
        Path folder = Files.createTempDirectory("cairn-mariadb");
        File log = folder.resolve("server.log").toFile();
        List<String> common = List.of(
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-flush-log-at-trx-commit=0");
        if (launch(log, installer, common).onExit().join().exitValue() != 0) {
            throw new IllegalStateException("The server could not be set up; see " + log);
        }
        int port = LocalPostgres.freePort();
        Process process = launch(
                log,
                List.of(
                        server,
                        "--no-defaults",
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + folder.resolve("socket"),
                        "--skip-name-resolve",
                        "--character-set-server=utf8mb4",
                        "--init-file=" + Files.writeString(folder.resolve("init.sql"), grants())),
                Stream.concat(common.stream(), Stream.of(options)).toList());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroyForcibly().onExit().join();
            LocalPostgres.deleteTree(folder);
        }));
        return new TestMariaDb("127.0.0.1", port).awaited(process::isAlive, "; see " + log);
    }

    private static Process launch(File log, List<String> command, List<String> options) throws IOException {
        return new ProcessBuilder(
                        Stream.concat(command.stream(), options.stream()).toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log))
                .start();
    }

    private static TestMariaDb startContainer() {
        GenericContainer<?> container = new GenericContainer<>(IMAGE);
        container
                .withEnv("MARIADB_ROOT_PASSWORD", PASSWORD)
                .withExposedPorts(IMAGE_PORT)
                .withCopyToContainer(Transferable.of(grants()), "/docker-entrypoint-initdb.d/user.sql")
                .start();
        return new TestMariaDb(container.getHost(), container.getMappedPort(IMAGE_PORT))
                .awaited(container::isRunning, "");
    }

    private TestMariaDb awaited(BooleanSupplier isRunning, String hint) {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            try {
                connect("").close();
                return this;
            } catch (SQLException e) {
                if (!isRunning.getAsBoolean() || Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException("The server did not start" + hint, e);
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    public String host() {
        return host;
    }

    public int port() {
        return port;
    }

    /** Makes an empty database, and returns its name. */
    public String createDatabase() {
        String name = "test_" + databases.incrementAndGet();
        execute("", "create database " + name);
        return name;
    }

    /** The address of a login that may do anything. */
    public String address(String database) {
        return "mysql://" + USER + ":" + PASSWORD + "@" + host + ":" + port + "/" + database;
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://" + host + ":" + port + "/" + database
                        + "?allowMultiQueries=true&allowPublicKeyRetrieval=true",
                USER,
                PASSWORD);
    }

    /** Runs statements with semicolons between them, taking odd dates and reading double quotes as standard SQL does. */
    public void execute(String database, String sql) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("set sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES', time_zone = '+00:00'");
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
