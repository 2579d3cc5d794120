package io.cairn.connectors.snowflake;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseContents;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Hands out the rows of tables. One query for each database tells which have changed, so the others cost nothing. */
final class SnowflakeContents {
    /** About what a micro-partition holds, compressed. */
    private static final long BLOCK_BYTES = 16L << 20;

    private static final int LEAST_BLOCKS = 50;

    private final WarehouseClient client;
    private final Map<String, Map<List<String>, String>> versions = new HashMap<>();

    SnowflakeContents(WarehouseClient client) {
        this.client = client;
    }

    DatasetContents of(DatasetDefinition dataset) {
        String table = client.dialect().path(dataset.path());
        if (dataset.kind() != DatasetKind.TABLE) {
            return new WarehouseContents(
                    client,
                    table,
                    (percent, byBlocks) -> table + " sample bernoulli (" + percent + ")",
                    Optional.empty());
        }
        return new WarehouseContents(
                client,
                table,
                (percent, byBlocks) -> byBlocks
                        ? byBlocks(table, dataset, new BigDecimal(percent))
                        : table + " sample bernoulli (" + percent + ") seed (1)",
                Optional.ofNullable(versions.computeIfAbsent(dataset.path().get(0), this::readVersions)
                        .get(dataset.path())));
    }

    /** Blocks are so large that a small share of them would be none. So enough are taken, and then rows of those. */
    private static String byBlocks(String table, DatasetDefinition dataset, BigDecimal percent) {
        long bytes = Math.max(1, Objects.requireNonNullElse(dataset.estimatedBytes(), 0L));
        MathContext digits = new MathContext(6);
        BigDecimal blocks =
                new BigDecimal(Math.min(100, 100.0 * LEAST_BLOCKS * BLOCK_BYTES / bytes), digits).max(percent);
        return "(select * from " + table + " sample system (" + blocks.toPlainString()
                + ") seed (1)) sample bernoulli ("
                + percent.movePointRight(2).divide(blocks, digits).toPlainString() + ")";
    }

    /** LAST_ALTERED moves with every write. It is read before any row is, so a later write counts as a change. */
    private Map<List<String>, String> readVersions(String database) {
        WarehouseDialect sql = client.dialect();
        Map<List<String>, String> found = new HashMap<>();
        try {
            client.forEach(
                    "select table_schema, table_name, " + sql.epochMillis("last_altered")
                            + ", row_count, current_role() from " + sql.quote(database)
                            + ".information_schema.tables where table_type = 'BASE TABLE'",
                    row -> found.put(
                            List.of(database, row.getString(1), row.getString(2)),
                            row.getString(3) + " " + row.getString(4) + " " + row.getString(5)));
        } catch (WarehouseFailure e) {
            // The tables are then read as if they had changed, which also reports a lost session.
            found.clear();
        }
        return found;
    }
}
