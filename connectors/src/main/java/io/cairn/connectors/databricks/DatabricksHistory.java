package io.cairn.connectors.databricks;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.warehouse.LaggingHistory;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The statements in {@code system.query.history}. It does not say in which catalog and schema one ran, so that is
 * taken from the tables that Unity Catalog saw it touch, where those all lie in one.
 */
record DatabricksHistory(WarehouseClient client, String defaultCatalog, String user) implements QueryHistory {
    private static final String HISTORY = "system.query.history";
    private static final int MOST_SESSIONS = 10_000;

    private static final String STATEMENTS = """
            select h.statement_id, h.statement_text, unix_millis(h.end_time), h.executed_by, h.session_id, h.execution_status, %s
            from system.query.history h %s
            where h.end_time >= %s and coalesce(h.statement_type, '') not in ('SHOW', 'DESCRIBE')
              and not startswith(coalesce(h.statement_text, ''), '/* cairn */')
            order by h.end_time, h.start_time, h.statement_id""";

    private static final String PLACES = """
            left join (
              select statement_id, min(catalog_name) as catalog_name,
                case when count(distinct schema_name) = 1 then min(schema_name) end as schema_name
              from (select statement_id, source_table_catalog as catalog_name, source_table_schema as schema_name from %1$s where %2$s
                union all select statement_id, target_table_catalog, target_table_schema from %1$s where %2$s) touched
              group by statement_id having count(distinct catalog_name) = 1) p on p.statement_id = h.statement_id""";

    private static final String REDACTED =
            "Databricks hides the text of statements from this login. Add it to the account group databricks_pii_access.";
    private static final String ENCRYPTED =
            "Databricks keeps no readable text of some statements, as under customer-managed keys; system.access covers them.";
    private static final String CUT =
            "Databricks cut the text of some long statements, which give no lineage; system.access covers them.";
    private static final Pattern CUT_MARK =
            Pattern.compile("(?i)(\\.\\.\\.|\\.\\.\\. ?\\d+ more \\w+|[<\\[(]truncated[>\\])])\\s*$");

    @Override
    public Visibility read(HistoryRequest request, HistorySink sink) {
        if (!client.canRead(HISTORY)) {
            return Visibility.none(
                    "This login may not read system.query.history. Run GRANT USE CATALOG ON CATALOG system TO " + user
                            + "; GRANT USE SCHEMA, SELECT ON SCHEMA system.query TO " + user + ".");
        }
        WarehouseDialect sql = client.dialect();
        LaggingHistory history = new LaggingHistory(request, sink, client.now());
        boolean placed = client.canRead(LineageTables.TABLES);
        String places = placed
                ? PLACES.formatted(
                        LineageTables.TABLES,
                        LineageTables.since(sql, history.from().minus(Duration.ofDays(1))))
                : "";
        Map<String, LoggedStatement.Client> sessions = new HashMap<>();
        client.forEach(
                STATEMENTS.formatted(
                                placed ? "p.catalog_name, p.schema_name" : "'', ''",
                                places,
                                sql.instant(history.from()))
                        + history.limitClause(),
                row -> {
                    String text = text(row, 2);
                    LoggedStatement statement = LoggedStatement.of(
                            "databricks", text, Instant.ofEpochMilli(row.getLong(3)), clientOf(row, sessions));
                    boolean succeeded = text(row, 6).equals("FINISHED");
                    history.add(new LaggingHistory.Entry(
                            row.getString(1),
                            succeeded ? statement : statement.asFailed(),
                            succeeded ? gap(text) : null));
                });
        return history.finish();
    }

    /** A statement whose place is not known stays where its session was, which the replay of USE may have changed. */
    private LoggedStatement.Client clientOf(ResultSet row, Map<String, LoggedStatement.Client> sessions)
            throws SQLException {
        String session = text(row, 5);
        if (sessions.size() > MOST_SESSIONS) {
            sessions.clear();
        }
        if (text(row, 7).isEmpty()) {
            return sessions.getOrDefault(
                    session, new LoggedStatement.Client(text(row, 4), session, defaultCatalog, ""));
        }
        LoggedStatement.Client before = sessions.get(session);
        if (text(row, 8).isEmpty() && before != null && before.database().equals(text(row, 7))) {
            return before;
        }
        LoggedStatement.Client placed = new LoggedStatement.Client(text(row, 4), session, text(row, 7), text(row, 8));
        if (!session.isEmpty()) {
            sessions.put(session, placed);
        }
        return placed;
    }

    private static @Nullable String gap(String text) {
        if (text.isBlank()) {
            return ENCRYPTED;
        }
        if (text.equalsIgnoreCase("<redacted>")) {
            return REDACTED;
        }
        return CUT_MARK.matcher(text.substring(Math.max(0, text.length() - 50))).find() ? CUT : null;
    }

    private static String text(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }
}
