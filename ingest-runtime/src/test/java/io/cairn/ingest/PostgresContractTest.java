package io.cairn.ingest;

import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class PostgresContractTest extends LoadContract {
    private static TestDatabase database;

    @BeforeAll
    static void create() {
        database = TestPostgres.shared().createDatabase();
    }

    @AfterAll
    static void drop() {
        if (database != null) {
            database.close();
        }
    }

    @Override
    protected String newAddress() {
        return database.address();
    }

    @Override
    protected String destination(String table) {
        return "loaded." + table;
    }
}
