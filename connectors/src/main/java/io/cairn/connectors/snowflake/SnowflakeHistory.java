package io.cairn.connectors.snowflake;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.warehouse.LaggingHistory;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The account's query history or, without the grant for that, as much as the role can see by a table function. */
record SnowflakeHistory(WarehouseClient client, Optional<String> database, String role) implements QueryHistory {
    private static final String ACCOUNT_HISTORY = "snowflake.account_usage.query_history";
    private static final int LONGEST_TEXT = 100_000;
    private static final int FUNCTION_ROWS = 10_000;

    /** The function refuses a start that is seven days old, and the clock runs on while it is called. */
    private static final Duration FUNCTION_REACH = Duration.ofDays(7).minusHours(1);

    private static final String CUT =
            "Snowflake keeps only 100,000 characters of a statement, so longer ones give no lineage; ACCESS_HISTORY covers them.";
    private static final String REDACTED =
            "Snowflake hides the text of some statements. Grant the role MONITOR on their warehouses.";
    private static final String WANTED = "coalesce(query_tag, '') <> '" + SnowflakeEndpoint.QUERY_TAG
            + "' and query_type not in ('SHOW', 'DESCRIBE')";

    @Override
    public Visibility read(HistoryRequest request, HistorySink sink) {
        Instant now = client.now();
        LaggingHistory history = new LaggingHistory(request, sink, now);
        if (client.canRead(ACCOUNT_HISTORY)) {
            client.forEach(select(ACCOUNT_HISTORY, history.from()) + history.limitClause(), row -> add(history, row));
            return history.finish();
        }
        String cure = "Run GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER TO ROLE " + role + ".";
        try {
            String function =
                    client.dialect().quote(database.orElse("SNOWFLAKE")) + ".information_schema.query_history";
            readFunction(
                    function, Collections.max(List.of(history.from(), now.minus(FUNCTION_REACH))), now, history, sink);
        } catch (WarehouseFailure e) {
            if (!e.isHidden()) {
                throw e;
            }
            return Visibility.none("This role may not read Snowflake's query history. " + cure);
        }
        String gaps = history.finish().reason();
        return Visibility.some(
                ("This role sees only seven days of its own statements, and of warehouses that it may MONITOR. " + cure
                                + " " + gaps)
                        .strip());
    }

    /** The function keeps the newest rows of a full window before any filter, so a window is halved until it has room. */
    private void readFunction(String function, Instant from, Instant to, LaggingHistory history, HistorySink sink) {
        WarehouseDialect sql = client.dialect();
        String rows = "table(" + function + "(end_time_range_start => " + sql.instant(from) + ", end_time_range_end => "
                + sql.instant(to) + ", result_limit => " + FUNCTION_ROWS + "))";
        if (Long.parseLong(client.row("select count(*) from " + rows).get(0)) >= FUNCTION_ROWS) {
            long span = Duration.between(from, to).toMillis();
            if (span > 1) {
                readFunction(function, from, from.plusMillis(span / 2), history, sink);
                readFunction(function, from.plusMillis(span / 2), to, history, sink);
                return;
            }
            sink.failed(
                    "more than 10,000 statements ended at once, and the table function shows no more", from.toString());
        }
        client.forEach(select(rows, from), row -> add(history, row));
    }

    private String select(String rows, Instant from) {
        WarehouseDialect sql = client.dialect();
        return "select query_id, query_text, " + sql.epochMillis("end_time")
                + ", user_name, session_id, database_name, schema_name, execution_status from " + rows
                + " where end_time >= " + sql.instant(from) + " and " + WANTED
                + " order by end_time, start_time, query_id";
    }

    private static void add(LaggingHistory history, ResultSet row) throws SQLException {
        String text = text(row, 2);
        LoggedStatement statement = LoggedStatement.of(
                "snowflake",
                text,
                Instant.ofEpochMilli(row.getLong(3)),
                new LoggedStatement.Client(text(row, 4), text(row, 5), text(row, 6), text(row, 7)));
        boolean succeeded = text(row, 8).equalsIgnoreCase("success");
        // The text of a statement that failed to compile is redacted as a rule, and is of no use in any case.
        String gap = !succeeded
                ? null
                : text.length() >= LONGEST_TEXT ? CUT : text.equalsIgnoreCase("<redacted>") ? REDACTED : null;
        history.add(new LaggingHistory.Entry(row.getString(1), succeeded ? statement : statement.asFailed(), gap));
    }

    private static String text(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getString(column), "");
    }
}
