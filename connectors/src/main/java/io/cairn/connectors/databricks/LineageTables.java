package io.cairn.connectors.databricks;

import io.cairn.connectors.history.ReportedLineage;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.warehouse.LaggingHistory;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lineage that Unity Catalog records, of notebooks, jobs and pipelines as well as of SQL warehouses. */
record LineageTables(WarehouseClient client, String user) implements ReportedLineage {
    static final String TABLES = "system.access.table_lineage";

    private static final Duration LAG = Duration.ofDays(1);
    private static final String ENDS =
            "source_table_catalog, source_table_schema, source_table_name, target_table_catalog, target_table_schema, target_table_name";

    /** The tables span the account's metastores, in which the same names may mean other tables. */
    private static final String FLOWS = """
            select %1$s, source_column_name, target_column_name, unix_millis(max(event_time))
            from (select %1$s, source_column_name, target_column_name, event_time, metastore_id from system.access.column_lineage where %2$s
              union all select %1$s, null, null, event_time, metastore_id from system.access.table_lineage where %2$s) events
            where source_table_name is not null and target_table_name is not null and endswith(current_metastore(), metastore_id)
            group by 1, 2, 3, 4, 5, 6, 7, 8 order by 1, 2, 3, 4, 5, 6""";

    /** The tables are partitioned by date. */
    static String since(WarehouseDialect sql, Instant time) {
        return "event_date >= cast(" + sql.instant(time) + " as date) and event_time >= " + sql.instant(time);
    }

    @Override
    public Reading read(@Nullable Instant since, Consumer<Flow> flows) {
        Instant now = client.now();
        Deque<Flow> pending = new ArrayDeque<>(1);
        try {
            client.forEach(
                    FLOWS.formatted(
                            ENDS, since(client.dialect(), since == null ? now.minus(LaggingHistory.LOOK_BACK) : since)),
                    row -> {
                        List<String> from = UnityCatalog.present(row.getString(1), row.getString(2), row.getString(3));
                        List<String> to = UnityCatalog.present(row.getString(4), row.getString(5), row.getString(6));
                        Flow flow = new Flow(from, to, new HashSet<>(), Instant.ofEpochMilli(row.getLong(9)));
                        Flow last = pending.poll();
                        if (last != null
                                && last.from().equals(from)
                                && last.to().equals(to)) {
                            flow = new Flow(
                                    from, to, last.columns(), Collections.max(List.of(last.seenAt(), flow.seenAt())));
                        } else if (last != null) {
                            flows.accept(last);
                        }
                        if (row.getString(7) != null && row.getString(8) != null) {
                            flow.columns().add(new ColumnFlow(row.getString(7), row.getString(8)));
                        }
                        pending.add(flow);
                    });
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            return new Reading(
                    Visibility.none("The lineage tables in system.access cannot be read. "
                            + (e.isHidden() ? "" : e.getMessage() + " ") + "Run GRANT USE CATALOG ON CATALOG system TO "
                            + user + "; GRANT USE SCHEMA, SELECT ON SCHEMA system.access TO " + user + "."),
                    null);
        }
        pending.forEach(flows);
        return new Reading(Visibility.ALL, now.minus(LAG));
    }
}
