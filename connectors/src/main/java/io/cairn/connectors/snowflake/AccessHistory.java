package io.cairn.connectors.snowflake;

import io.cairn.connectors.history.ReportedLineage;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.warehouse.Json;
import io.cairn.connectors.warehouse.LaggingHistory;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.CairnException;
import io.cairn.core.Fqn;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lineage in Snowflake's ACCESS_HISTORY. Views are not seen through, since they have lineage of their own. */
record AccessHistory(WarehouseClient client, String role) implements ReportedLineage {
    private static final String VIEW = "snowflake.account_usage.access_history";

    /** Twice what Snowflake states. Rows are dated by the start of their statement, which may run for long. */
    private static final Duration LAG = Duration.ofHours(6).plusDays(1);

    private static final String WRITES = """
            select to_json(objects_modified), to_json(direct_objects_accessed), %s from %s
            where query_start_time >= %s and array_size(objects_modified) > 0 group by 1, 2""";

    @Override
    public Reading read(@Nullable Instant since, Consumer<Flow> flows) {
        WarehouseDialect sql = client.dialect();
        Instant now = client.now();
        AtomicBoolean cut = new AtomicBoolean();
        AtomicBoolean any = new AtomicBoolean();
        try {
            client.forEach(
                    WRITES.formatted(
                            sql.epochMillis("max(query_start_time)"),
                            VIEW,
                            sql.instant(since == null ? now.minus(LaggingHistory.LOOK_BACK) : since)),
                    row -> {
                        any.set(true);
                        Instant time = Instant.ofEpochMilli(row.getLong(3));
                        Json read = Json.parse(row.getString(2));
                        if ((row.getString(1) + row.getString(2)).contains("\"TRUNCATED\"")) {
                            cut.set(true);
                        }
                        Json.parse(row.getString(1)).items().forEach(written -> report(written, read, time, flows));
                    });
            // Below the Enterprise edition the view may be there and stay empty.
            if (!any.get()
                    && client.list("select 1 from " + VIEW + " limit 1", row -> true)
                            .isEmpty()) {
                return new Reading(
                        Visibility.none("ACCESS_HISTORY is empty: it needs Snowflake's Enterprise edition."), null);
            }
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            return new Reading(
                    Visibility.none("ACCESS_HISTORY cannot be read. " + (e.isHidden() ? "" : e.getMessage() + " ")
                            + "It needs Snowflake's Enterprise edition, and GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER TO ROLE "
                            + role + "."),
                    null);
        }
        return new Reading(
                cut.get()
                        ? Visibility.some(
                                "Snowflake cut some records of ACCESS_HISTORY short; the SQL of those statements may fill the gap.")
                        : Visibility.ALL,
                now.minus(LAG));
    }

    private static void report(Json written, Json read, Instant time, Consumer<Flow> flows) {
        Map<List<String>, Set<ColumnFlow>> bySource = new LinkedHashMap<>();
        read.items().forEach(source -> dataset(source).ifPresent(path -> bySource.put(path, new LinkedHashSet<>())));
        for (Json column : written.get("columns").items()) {
            for (Json source : column.get("directSources").items()) {
                dataset(source)
                        .ifPresent(path -> bySource.computeIfAbsent(path, unused -> new LinkedHashSet<>())
                                .add(new ColumnFlow(
                                        source.get("columnName").text(),
                                        column.get("columnName").text())));
            }
        }
        dataset(written)
                .ifPresent(target ->
                        bySource.forEach((source, columns) -> flows.accept(new Flow(source, target, columns, time))));
    }

    /** Empty for stages, functions and the like, and for a name that was cut. */
    private static Optional<List<String>> dataset(Json object) {
        String domain = object.get("objectDomain").text().toLowerCase(Locale.ROOT);
        try {
            return domain.endsWith("table") || domain.endsWith("view")
                    ? Optional.of(Fqn.parse(object.get("objectName").text()).parts())
                            .filter(parts -> parts.size() == 3)
                    : Optional.empty();
        } catch (CairnException e) {
            return Optional.empty();
        }
    }
}
