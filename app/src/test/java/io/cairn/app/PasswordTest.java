package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.app.Commands.Result;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordTest {
    private static final String PASSWORD = "plum@tree/41";

    @TempDir
    Path folder;

    private TestDatabase postgres;
    private String login;
    private Commands cairn;

    @BeforeEach
    void createLogin() {
        postgres = TestPostgres.shared().createDatabase();
        postgres.execute("create table t (id int)");
        login = postgres.server().createLogin(PASSWORD);
        cairn = new Commands(folder);
    }

    @AfterEach
    void drop() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @Test
    void isKeptForLaterRunsAndAppearsNowhere() throws IOException {
        String address = postgres.address(login, PASSWORD);
        List<Result> results = List.of(
                cairn.run("crawl", address, "--name", "pg").succeeded(),
                cairn.run("run", "pg", "--json").succeeded(),
                cairn.run("show", "pg", "--json").succeeded(),
                cairn.run("graphql", "{ pipeline(name: \"pg\") { address } }").succeeded(),
                cairn.run("crawl", address, address),
                cairn.run("run", address),
                cairn.run("show", address),
                cairn.run("impact", address),
                cairn.run(address));

        assertThat(results)
                .allSatisfy(result -> assertThat(result.out() + result.err()).doesNotContain("plum"));
        try (Stream<Path> files = Files.walk(cairn.home())) {
            List<String> contents = new ArrayList<>();
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.add(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
            assertThat(contents.stream().anyMatch(text -> text.contains(login)))
                    .as("the login is found")
                    .isTrue();
            assertThat(contents.stream().anyMatch(text -> text.contains("plum")))
                    .as("the password is found")
                    .isFalse();
        }
    }

    @Test
    void aWrongPasswordADeadHostOrAMissingGrantIsOneLineAndChangesNothing() throws IOException {
        int deadPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            deadPort = socket.getLocalPort();
        }
        postgres.execute("revoke connect on database " + postgres.name() + " from public");

        Map.of(
                        postgres.address(login, "plum"),
                        "password",
                        "postgresql://ann:plum@127.0.0.1:" + deadPort + "/shop",
                        Integer.toString(deadPort),
                        postgres.address(login, PASSWORD),
                        "GRANT CONNECT")
                .forEach((address, cause) -> {
                    Result result = cairn.run("crawl", address);
                    assertThat(result.status()).isOne();
                    assertThat(result.err())
                            .hasLineCount(1)
                            .containsIgnoringCase(cause)
                            .doesNotContain("plum");
                });
        assertThat(cairn.home()).doesNotExist();
    }
}
