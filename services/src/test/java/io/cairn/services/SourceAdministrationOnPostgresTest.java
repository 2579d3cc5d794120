package io.cairn.services;

import io.cairn.core.Address;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import org.junit.jupiter.api.AutoClose;

class SourceAdministrationOnPostgresTest extends SourceAdministrationTest {
    @AutoClose
    private final TestDatabase store = TestPostgres.shared().createDatabase();

    @Override
    Address store() {
        return Address.parse(store.address());
    }
}
