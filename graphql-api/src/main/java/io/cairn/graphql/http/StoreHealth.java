package io.cairn.graphql.http;

import io.cairn.catalog.store.Database;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** The server is up while its store can be read. */
public final class StoreHealth implements HealthIndicator {
    private final Database database;

    public StoreHealth(Database database) {
        this.database = database;
    }

    @Override
    public Health health() {
        try {
            database.storeId();
            return Health.up().build();
        } catch (RuntimeException e) {
            return Health.down(e).build();
        }
    }
}
