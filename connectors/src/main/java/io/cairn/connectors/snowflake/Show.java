package io.cairn.connectors.snowflake;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import java.util.Collection;
import java.util.List;

/** Snowflake's SHOW commands, which give at most 10,000 rows. */
final class Show {
    static final int MOST_ROWS = 10_000;

    private Show() {}

    /** Pages by name, which is sound only where names are unique: in one schema, or among databases. */
    static void all(WarehouseClient client, String what, Queries.RowConsumer consumer) {
        List<String> names = List.of();
        do {
            String from = names.isEmpty() ? "" : " from " + client.dialect().literal(names.get(names.size() - 1));
            names = firstPage(client, what + " limit " + MOST_ROWS + from, consumer);
        } while (names.size() >= MOST_ROWS);
    }

    /** One command for a database if its answer fits a page; else pages for each schema. Rows may come twice. */
    static void inDatabase(
            WarehouseClient client,
            String what,
            String database,
            Collection<String> schemas,
            Queries.RowConsumer consumer) {
        WarehouseDialect sql = client.dialect();
        if (schemas.size() == 1
                || (!schemas.isEmpty()
                        && firstPage(
                                                client,
                                                what + " in database " + sql.quote(database) + " limit " + MOST_ROWS,
                                                consumer)
                                        .size()
                                >= MOST_ROWS)) {
            schemas.forEach(
                    schema -> all(client, what + " in schema " + sql.path(List.of(database, schema)), consumer));
        }
    }

    private static List<String> firstPage(WarehouseClient client, String command, Queries.RowConsumer consumer) {
        return client.list("show " + command, row -> {
            consumer.accept(row);
            return row.getString("name");
        });
    }
}
