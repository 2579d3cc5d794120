package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.app.commands.CairnCommand;
import io.cairn.app.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs commands on one home: in this JVM, or as processes of their own. */
final class Commands {
    record Result(int status, String out, String err) {
        JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }

        Result succeeded() {
            assertThat(status).as("%s%s", out, err).isZero();
            return this;
        }
    }

    final Map<String, String> environment = new HashMap<>();
    private final Path folder;

    Commands(Path folder) {
        this.folder = folder;
        environment.put("CAIRN_HOME", home().toString());
    }

    Path home() {
        return folder.resolve("home");
    }

    Result run(String... arguments) {
        return runWithInput("", arguments);
    }

    Result runWithInput(String input, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        InputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int status = CairnCommand.execute(
                new Terminal(in, new PrintWriter(out), new PrintWriter(err), false, environment), arguments);
        return new Result(status, out.toString(), err.toString());
    }

    JsonNode graphql(String document) {
        return run("graphql", document).succeeded().json().get("data");
    }

    List<String> commandLine(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Standard error goes to {@link #processErrors}. */
    Process start(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(commandLine(arguments))
                .redirectError(ProcessBuilder.Redirect.appendTo(processErrors().toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("CAIRN_"));
        builder.environment().putAll(environment);
        return builder.start();
    }

    Path processErrors() {
        return folder.resolve("errors.log");
    }

    /** Makes or changes a SQLite file, and returns its address. */
    String sqlite(String statements) {
        Path file = folder.resolve("shop.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return "sqlite://" + file;
    }
}
