package io.cairn.pipelines;

import static io.cairn.catalog.jooq.Tables.SECRET_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.store.Database;
import io.cairn.core.CairnException;
import io.cairn.pipelines.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    @TempDir
    Path folder;

    private Database database;
    private Path key;
    private Secrets secrets;

    @BeforeEach
    void storeASecret() {
        database = Database.sqlite(folder.resolve("catalog.db"));
        key = folder.resolve("keys/secret.key");
        secrets = new Secrets(database, key);
        database.write(transaction -> secrets.replace(transaction, "login", Map.of("password", "hünter2")));
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void onlyTheKeyRevealsAValue() throws IOException {
        assertThat(secrets.reveal("login")).isEqualTo(Map.of("password", "hünter2"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");

        Files.writeString(key, Base64.getEncoder().encodeToString(new byte[32]));
        assertThatThrownBy(() -> secrets.reveal("login")).hasMessageContaining("not encrypted with the key");
    }

    @Test
    void aValueCannotBeMovedToAnotherSecret() {
        database.sql()
                .update(SECRET_VALUE)
                .set(SECRET_VALUE.SECRET_NAME, "other")
                .execute();

        assertThatThrownBy(() -> secrets.reveal("other")).isInstanceOf(CairnException.class);
    }

    @Test
    void aKeyFileThatIsOpenOrMissingIsNamed() throws IOException {
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r--r--"));
        assertThatThrownBy(() -> secrets.reveal("login")).hasMessageContaining("chmod 600");

        Files.delete(key);
        assertThatThrownBy(() -> secrets.reveal("login")).hasMessageContaining("is missing");
    }
}
