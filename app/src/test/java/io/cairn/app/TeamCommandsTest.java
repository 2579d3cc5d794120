package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TeamCommandsTest {
    @TempDir
    Path folder;

    private Commands cairn;
    private Path team;
    private Process server;

    @BeforeEach
    void writeFiles() throws IOException {
        cairn = new Commands(folder);
        cairn.sqlite(
                "create table orders (id integer primary key, email text); insert into orders values (1, 'ann@example.org')");
        team = Files.createDirectory(folder.resolve("team"));
        Files.writeString(team.resolve("all.yaml"), """
                {name: shop, version: v2alpha, type: depot, spec: {type: sqlite, spec: {path: '%1$s/shop.db'}}}
                ---
                {name: copy, version: v2alpha, type: depot, spec: {type: sqlite, spec: {path: '%1$s/copy.db'}}}
                ---
                {name: nightly, version: v1alpha, type: nilus, spec: {type: metadata, mode: deep, compute: local,
                 schedule: {crons: ['0 2 1 1 *']}, source: {address: 'dataos://shop'}}}
                """.formatted(folder));
    }

    @AfterEach
    void endServer() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void aFolderIsCheckedAppliedRunAndWatched() {
        assertThat(cairn.run("validate", "-f", team.toString()).succeeded().out())
                .contains("pipeline:nightly is valid");
        assertThat(cairn.home()).doesNotExist();
        assertThat(cairn.run("apply", "-f", team.toString(), "--dry-run")
                        .succeeded()
                        .out())
                .contains("depot:shop would be created");
        cairn.run("apply", "-f", team.toString()).succeeded();
        cairn.run("run", "nightly").succeeded();

        assertThat(cairn.run("retry", "1", "--json")
                        .succeeded()
                        .json()
                        .get("trigger")
                        .asString())
                .isEqualTo("RETRY");
        assertThat(cairn.run("logs", "2").succeeded().out()).contains("Version 1 of nightly", "profiler took");
        assertThat(cairn.run("get", "runs", "nightly", "--json").json().findValuesAsString("status"))
                .containsExactly("SUCCEEDED", "SUCCEEDED");
        assertThat(cairn.run("get", "sources").out()).containsPattern("shop +sqlite +1 ");
        assertThat(cairn.run("pause", "nightly", "--json")
                        .json()
                        .at("/0/paused")
                        .asBoolean())
                .isTrue();
        assertThat(cairn.run("resume", "nightly", "--json").json().at("/0/nextFirings"))
                .hasSize(5);
        assertThat(cairn.run("delete", "depot", "shop").err()).contains("in use by pipeline:nightly");
        assertThat(cairn.run("cancel", "1").err()).contains("already finished");
        assertThat(cairn.run("get", "audit", "--json").json().findValuesAsString("action"))
                .contains("create", "run", "pause", "resume");
    }

    @Test
    void anEntryIsLoadedAndItsExportedFileChangesNothing() throws IOException {
        cairn.run("apply", "-f", team.toString()).succeeded();
        cairn.run("crawl", "dataos://shop", "--deep").succeeded();

        JsonNode run = cairn.run("load", "shop.orders", "--to", "copy", "--json")
                .succeeded()
                .json();
        Path exported = Files.writeString(
                folder.resolve("load.yaml"),
                cairn.run("get", "pipeline", "orders-to-copy").succeeded().out());

        assertThat(run.at("/receipt/rowsWritten").asInt()).isOne();
        assertThat(run.at("/receipt/masks/0/mask").asString()).isEqualTo("email");
        assertThat(cairn.run("apply", "-f", exported.toString()).out())
                .isEqualTo("pipeline:orders-to-copy unchanged\n");
        assertThat(cairn.run("plan", "orders-to-copy").succeeded().out())
                .startsWith("Plan of orders-to-copy: replace orders from orders");
        assertThat(cairn.run("show", "copy.orders").out()).contains("orders-to-copy  writes it", "shop.orders");
        assertThat(cairn.run("stale", "copy.orders").succeeded().out()).contains("is fresh");
    }

    @Test
    void aSecretsValueComesOnlyFromStandardInputAndIsNeverShown() {
        cairn.runWithInput("plum\r\n", "secret", "set", "login", "password").succeeded();
        Commands.Result onTheLine = cairn.run("secret", "set", "login", "password", "plum");

        assertThat(onTheLine.status()).isEqualTo(2);
        assertThat(onTheLine.err()
                        + cairn.run("get", "secret", "login").out()
                        + cairn.run("get", "secrets", "--json").out())
                .contains("keys: password")
                .doesNotContain("plum");
    }

    @Test
    void commandsWorkRemotelyUnderTheTokensRole() throws IOException {
        cairn.runWithInput("long enough\n", "user", "add", "ann").succeeded();
        String admin = cairn.run("token", "create", "ann").succeeded().out().strip();
        Files.writeString(cairn.home().resolve("cairn.yaml"), "allowed_folders: ['" + folder + "']");
        server = cairn.start("serve", "--port", "0");
        String line = server.inputReader(StandardCharsets.UTF_8).readLine();
        String at = "--server=" + line.substring(line.indexOf("http"));
        Commands laptop = new Commands(folder.resolve("laptop"));
        assertThat(laptop.run("get", "sources", at).err()).contains("demands a token");

        laptop.environment.put("CAIRN_TOKEN", admin);
        laptop.run("apply", "-f", team.toString(), at).succeeded();
        laptop.runWithInput("plum", "secret", "set", "login", "password", at).succeeded();
        assertThat(laptop.run(at, "run", "nightly", "--json")
                        .succeeded()
                        .json()
                        .get("startedBy")
                        .asString())
                .isEqualTo("ann (token ann)");
        assertThat(laptop.run("crawl", "sqlite://" + cairn.home().resolve("catalog.db"), at)
                        .err())
                .contains("own store");
        laptop.environment.put(
                "CAIRN_TOKEN",
                laptop.run("token", "create", "reader", at).succeeded().out());

        assertThat(laptop.run("show", "shop.orders", at)).isEqualTo(cairn.run("show", "shop.orders"));
        for (List<String> refused : List.of(
                List.of("run", "nightly"),
                List.of("get", "secrets"),
                List.of("delete", "pipeline", "nightly"),
                List.of("token", "create", "mine"))) {
            Commands.Result result =
                    laptop.run(Stream.concat(refused.stream(), Stream.of(at)).toArray(String[]::new));
            assertThat(result.status()).isOne();
            assertThat(result.err()).contains("needs the role");
        }
        assertThat(laptop.home()).doesNotExist();
        assertThat(Files.readString(cairn.home().resolve("catalog.db-wal"), StandardCharsets.ISO_8859_1)
                        .contains(admin))
                .as("the token is stored")
                .isFalse();
    }
}
