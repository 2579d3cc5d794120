package io.cairn.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server run from the machine's own programs, with its data in a temporary folder. */
final class LocalPostgres implements PostgresServer {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    /** PostgreSQL refuses to run as root. */
    private static final String UNPRIVILEGED_USER = "nobody";

    private final Path programs;
    private final Path folder;
    private final Path data;
    private final int port;

    private LocalPostgres(Path programs, Path folder, int port) {
        this.programs = programs;
        this.folder = folder;
        this.data = folder.resolve("data");
        this.port = port;
    }

    /** The folder that holds the server and its client: one on PATH, else Debian's newest. */
    static Optional<Path> findPrograms() {
        Stream<Path> onPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(Path::of);
        Stream<Path> debian = children(DEBIAN_VERSIONS).stream()
                .sorted(Comparator.reverseOrder())
                .map(version -> version.resolve("bin"));
        return Stream.concat(onPath, debian)
                .filter(candidate -> Stream.of("initdb", "pg_ctl", "psql")
                        .map(candidate::resolve)
                        .allMatch(Files::isExecutable))
                .findFirst();
    }

    static LocalPostgres start(Path programs, Map<String, String> settings) {
        try {
            LocalPostgres server = new LocalPostgres(programs, Files.createTempDirectory("cairn-postgres"), freePort());
            server.initialise(settings);
            server.runAsOwner("pg_ctl", "-w", "-l", server.serverLog().toString(), "start");
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void initialise(Map<String, String> settings) throws IOException {
        Path password = Files.writeString(folder.resolve("password"), TestPostgres.PASSWORD);
        if (ROOT) {
            run(List.of("chown", "-R", UNPRIVILEGED_USER, folder.toString()));
        }
        runAsOwner(
                "initdb",
                "--username=" + TestPostgres.USER,
                "--pwfile=" + password,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync");
        Map<String, String> all = new TreeMap<>(settings);
        all.putAll(Map.of("listen_addresses", LOOPBACK, "port", Integer.toString(port), "unix_socket_directories", ""));
        List<String> lines = all.entrySet().stream()
                .map(setting -> setting.getKey() + " = '" + setting.getValue().replace("'", "''") + "'")
                .toList();
        Files.write(data.resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    @Override
    public String host() {
        return LOOPBACK;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void runScript(String database, Path script) {
        List<String> command = new ArrayList<>(
                List.of(programs.resolve("psql").toString(), "-h", LOOPBACK, "-p", Integer.toString(port)));
        command.addAll(
                PostgresServer.psqlArguments(database, script.toAbsolutePath().toString()));
        run(command);
    }

    @Override
    public void copyLogsTo(Path target) {
        try {
            for (Path log : children(data.resolve("log"))) {
                Files.copy(log, target.resolve(log.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {
        runAsOwner("pg_ctl", "-w", "-m", "immediate", "stop");
        deleteTree(folder);
    }

    static void deleteTree(Path folder) {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path serverLog() {
        return folder.resolve("server.log");
    }

    private void runAsOwner(String program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED_USER, "--") : List.of());
        command.addAll(List.of(programs.resolve(program).toString(), "-D", data.toString()));
        command.addAll(List.of(arguments));
        run(command);
    }

    private void run(List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("PGPASSWORD", TestPostgres.PASSWORD);
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed; see also " + serverLog() + "\n" + output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> children(Path parent) {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(parent)) {
            return children.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
