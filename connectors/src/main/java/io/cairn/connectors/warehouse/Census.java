package io.cairn.connectors.warehouse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How many tables each schema had when the crawl began. A warehouse lists only what the login is granted, so a grant
 * that is revoked during the crawl shows as nothing but a lower count.
 */
final class Census {
    private static final int DATABASES_AT_ONCE = 100;

    private final Map<List<String>, Long> counts = new HashMap<>();

    private Census() {}

    static Census take(WarehouseClient client, InformationSchema schema, List<String> databases) {
        Census census = new Census();
        Slice.pages(databases, DATABASES_AT_ONCE).forEach(page -> census.count(client, schema, page));
        return census;
    }

    /** A database that cannot be counted is left to fail, or to be read in parts, when its turn comes. */
    private void count(WarehouseClient client, InformationSchema schema, List<String> databases) {
        try {
            client.forEach(
                    schema.census(databases),
                    row -> counts.put(List.of(row.getString(1), row.getString(2)), row.getLong(3)));
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            if (databases.size() > 1) {
                Slice.halves(databases).forEach(half -> count(client, schema, half));
            }
        }
    }

    List<String> schemasOf(String database) {
        return counts.keySet().stream()
                .filter(path -> path.get(0).equals(database))
                .map(path -> path.get(1))
                .sorted()
                .toList();
    }

    long tablesIn(List<String> schema) {
        return counts.getOrDefault(schema, 0L);
    }
}
