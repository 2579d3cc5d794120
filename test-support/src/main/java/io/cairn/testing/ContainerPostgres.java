package io.cairn.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.MountableFile;

/** A server in a Docker container. */
final class ContainerPostgres implements PostgresServer {
    private static final String IMAGE = "postgres:15.18";
    private static final int PORT = 5432;
    private static final String LOGS = "/var/lib/postgresql/data/log/";

    private final GenericContainer<?> container;

    private ContainerPostgres(GenericContainer<?> container) {
        this.container = container;
    }

    /** Testcontainers takes seconds to find that there is no Docker, so it is asked only given a sign of one. */
    static boolean dockerAnswers() {
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    static ContainerPostgres start(Map<String, String> settings) {
        List<String> command = new ArrayList<>(List.of("postgres"));
        settings.forEach((name, value) -> command.addAll(List.of("-c", name + "=" + value)));
        GenericContainer<?> container = new GenericContainer<>(IMAGE);
        container
                .withEnv("POSTGRES_PASSWORD", TestPostgres.PASSWORD)
                .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale=C")
                .withExposedPorts(PORT)
                .withCommand(command.toArray(String[]::new))
                // The image first runs a server for its own set-up, which does not listen on TCP.
                .waitingFor(Wait.forSuccessfulCommand("pg_isready -h 127.0.0.1"))
                .start();
        return new ContainerPostgres(container);
    }

    @Override
    public String host() {
        return container.getHost().equals("localhost") ? "127.0.0.1" : container.getHost();
    }

    @Override
    public int port() {
        return container.getMappedPort(PORT);
    }

    @Override
    public void runScript(String database, Path script) {
        String copy = "/tmp/" + UUID.randomUUID() + ".sql";
        container.copyFileToContainer(MountableFile.forHostPath(script), copy);
        List<String> command = new ArrayList<>(List.of("psql"));
        command.addAll(PostgresServer.psqlArguments(database, copy));
        run(command);
    }

    @Override
    public void copyLogsTo(Path folder) {
        run(List.of("ls", LOGS))
                .lines()
                .forEach(name -> container.copyFileFromContainer(
                        LOGS + name, folder.resolve(name).toString()));
    }

    @Override
    public void stop() {
        container.stop();
    }

    private String run(List<String> command) {
        try {
            ExecResult result = container.execInContainer(command.toArray(String[]::new));
            if (result.getExitCode() != 0) {
                throw new IllegalStateException(command + " failed\n" + result.getStderr());
            }
            return result.getStdout();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(command + " was interrupted", e);
        }
    }
}
