package io.cairn.pipelines.repositories;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs git for one repository. The login goes through the environment, so that no process list or file shows it. */
record Git(String url, Map<String, String> login) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** Returns what it printed. */
    String run(Path scratch, String... arguments) throws IOException {
        Path output = scratch.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("GIT_TERMINAL_PROMPT", "0");
        if (login.containsKey("GITSYNC_PASSWORD")) {
            String pair = login.getOrDefault("GITSYNC_USERNAME", "git") + ":" + login.get("GITSYNC_PASSWORD");
            builder.environment()
                    .putAll(Map.of(
                            "GIT_CONFIG_COUNT", "1",
                            "GIT_CONFIG_KEY_0", "http." + url + ".extraHeader",
                            "GIT_CONFIG_VALUE_0",
                                    "Authorization: Basic "
                                            + Base64.getEncoder()
                                                    .encodeToString(pair.getBytes(StandardCharsets.UTF_8))));
        }
        Process process = builder.start();
        if (process.onExit()
                .completeOnTimeout(process, TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
            throw new CairnException(
                    ErrorCode.SOURCE_TIMEOUT, "The repository " + url + " was not fetched in five minutes.");
        }
        String printed = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
        if (process.exitValue() != 0) {
            throw new CairnException(
                    ErrorCode.SOURCE_FAILED,
                    "The repository " + url + " cannot be fetched: "
                            + printed.lines().findFirst().orElse(""));
        }
        return printed;
    }
}
