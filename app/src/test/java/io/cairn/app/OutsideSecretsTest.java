package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.secrets.OutsideSecrets;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import io.cairn.testing.TestVault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideSecretsTest {
    private static final String LOGIN =
            "{\"username\": \"%s\", \"password\": \"%s\"}".formatted(TestPostgres.USER, TestPostgres.PASSWORD);

    @TempDir
    Path folder;

    private Commands cairn;
    private TestDatabase shop;

    @BeforeEach
    void prepare() throws IOException {
        cairn = new Commands(folder);
        Files.createDirectories(cairn.home());
        shop = TestPostgres.shared().createDatabase();
    }

    @AfterEach
    void drop() {
        shop.close();
    }

    @Test
    void comeFromBothVersionsOfVaultsEngineAtEachRun() throws IOException {
        try (TestVault vault = new TestVault(folder)) {
            vault.post("sys/mounts/team/old", "{\"type\": \"kv\"}");
            vault.post("team/old/shop", LOGIN);
            vault.post("secret/data/db/shop", "{\"data\": " + LOGIN + "}");
            assertThat(crawlWith("{vault: secret/db/shop}")).contains("Set vault in cairn.yaml");
            Path token = Files.writeString(folder.resolve("token"), TestVault.TOKEN + "\n");
            settings("vault: {url: '%s', token_file: '%s'}".formatted(vault.url(), token));

            assertThat(crawlWith("{vault: team/old/shop}")).isEmpty();
            assertThat(crawlWith("{vault: secret/db/shop}")).isEmpty();
            vault.post("secret/data/db/shop", "{\"data\": " + LOGIN.replace(TestPostgres.PASSWORD, "rotated") + "}");
            assertThat(crawlWith("{vault: secret/db/shop}")).contains("refused the password");
            assertThat(crawlWith("{vault: secret/db/none}")).contains("no secret at secret/db/none");
            Files.writeString(token, "expired");
            assertThat(crawlWith("{vault: secret/db/shop}")).contains("Vault refused");
        }
    }

    @Test
    void comeOnlyFromTheFilesAndVariablesThatTheSettingsList() throws IOException {
        Path mounted = Files.createDirectory(folder.resolve("mounted"));
        Files.writeString(mounted.resolve("user"), TestPostgres.USER + "\r\n");
        Files.writeString(mounted.resolve("password"), TestPostgres.PASSWORD + "\n");
        Files.createSymbolicLink(mounted.resolve("link"), Files.writeString(folder.resolve("elsewhere"), "x"));
        settings("secrets: {folders: ['%s'], environment: [CAIRN_TEST_UNSET]}".formatted(mounted));

        assertThat(crawlWith("{files: {username: %1$s/user, password: %1$s/password}}".formatted(mounted)))
                .isEmpty();
        assertThat(crawlWith("{files: {password: %s/link}}".formatted(mounted))).contains("may not be read");
        assertThat(crawlWith("{files: {password: %s/../elsewhere}}".formatted(mounted)))
                .contains("may not be read");
        assertThat(crawlWith("{environment: {password: PATH}}")).contains("PATH may not be read");
        assertThat(crawlWith("{environment: {password: CAIRN_TEST_UNSET}}")).contains("is not set");
        assertThat(new OutsideSecrets(Set.of("A"), List.of(), null, Map.of("A", "b"))
                        .read(Fields.NONE.with("environment.key", "A")))
                .containsExactly(Map.entry("key", "b"));
    }

    private void settings(String yaml) throws IOException {
        Files.writeString(cairn.home().resolve("cairn.yaml"), yaml);
    }

    /** Returns what a failed run printed, and nothing for one that succeeded. */
    private String crawlWith(String from) throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), """
            {name: login, version: v2alpha, type: secret, secret: {from: %s}}
            ---
            name: shop
            version: v2alpha
            type: depot
            spec:
              type: postgresql
              spec: {host: %s, port: %d, database: %s}
              secrets: [{id: login, purpose: scan}]
            ---
            {name: inventory, version: v1alpha, type: nilus, spec: {compute: local, type: metadata, mode: shallow, source: {address: 'dataos://shop?purpose=scan'}}}
            """.formatted(
                        from, shop.server().host(), shop.server().port(), shop.name()));
        cairn.run("apply", "-f", file.toString()).succeeded();
        Commands.Result run = cairn.run("run", "inventory");
        return run.status() == 0 ? "" : run.out() + run.err();
    }
}
