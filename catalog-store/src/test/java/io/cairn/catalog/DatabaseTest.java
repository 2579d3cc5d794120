package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.NameCase;
import org.junit.jupiter.api.Test;

class DatabaseTest extends StoreSuite {
    @Test
    void aWriteThatFailsLeavesNothingAndUsesNoNumber() {
        Database database = catalog.database();
        long before = database.writeAndGet(Transaction::changeNumber);

        assertThatThrownBy(() -> database.write(transaction -> {
                    Sources.create(transaction, "second", "test", NameCase.LOWER);
                    Sources.create(transaction, "shop", "test", NameCase.LOWER);
                }))
                .isInstanceOf(CairnException.class)
                .hasMessageStartingWith("The store at");

        assertThat(catalog.sources().all()).extracting(Source::name).containsExactly("shop");
        assertThat(database.writeAndGet(Transaction::changeNumber)).isEqualTo(before + 1);
    }

    @Test
    void aSecondOpeningFindsTheSameStore() {
        try (Database other = openDatabase()) {
            assertThat(other.storeId()).isEqualTo(catalog.database().storeId());
            assertThat(new Sources(other).byName("shop")).contains(source);
        }
    }

    @Test
    void aStoreFromANewerReleaseIsRefused() {
        catalog.database().sql().execute("update flyway_schema_history set version = '999' where version = '1'");

        assertThatThrownBy(this::openDatabase)
                .hasMessageContaining("format 999")
                .hasMessageContaining("Upgrade");
    }
}
