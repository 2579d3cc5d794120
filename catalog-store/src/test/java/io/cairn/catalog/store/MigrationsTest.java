package io.cairn.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.Address;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationsTest {
    @Test
    void everyScriptIsListedInOrder() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources", Migrations.FOLDER))) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(Migrations.SCRIPTS);
        }
        for (int index = 0; index < Migrations.SCRIPTS.size(); index++) {
            assertThat(Migrations.SCRIPTS.get(index)).startsWith("V" + (index + 1) + "__");
        }
    }

    @Test
    void manyMayOpenANewStoreAtOnce(@TempDir Path folder) {
        assertThat(storeIdsOfRacingOpenings(() -> Database.sqlite(folder.resolve("catalog.db"))))
                .hasSize(1);
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            postgres.execute("create table public.container (unrelated int)");
            assertThat(storeIdsOfRacingOpenings(() -> Database.postgresql(Address.parse(postgres.address()))))
                    .hasSize(1);
        }
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            assertThatThrownBy(() -> Database.postgresql(Address.parse(postgres.address("postgres", "hunter2"))))
                    .hasMessageContaining("password authentication failed")
                    .hasMessageNotContaining("hunter2");
        }
    }

    private static Set<String> storeIdsOfRacingOpenings(Supplier<Database> open) {
        List<CompletableFuture<String>> ids = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> {
                            try (Database database = open.get()) {
                                return database.storeId();
                            }
                        },
                        task -> new Thread(task).start()))
                .limit(4)
                .toList();
        return ids.stream().map(CompletableFuture::join).collect(Collectors.toSet());
    }
}
