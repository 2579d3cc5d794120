package io.cairn.connectors.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection whose every statement is marked as Cairn's, so that query logs can tell it from real use. */
public final class Queries implements AutoCloseable {
    /** How long one statement may take, unless the address says otherwise. */
    public static final int TIME_LIMIT_SECONDS = 300;

    private static final Logger LOG = System.getLogger(Queries.class.getName());
    private static final String MARK = "/* cairn */ ";
    private static final int FETCH_ROWS = 10_000;

    /** Makes a value of the current row. */
    @FunctionalInterface
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Takes the current row. */
    @FunctionalInterface
    public interface RowConsumer {
        void accept(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final int timeLimitSeconds;
    private volatile @Nullable Statement current;

    /** @param timeLimitSeconds a limit for the driver to enforce; 0 where the connector has set one another way */
    public Queries(Connection connection, int timeLimitSeconds) {
        this.connection = connection;
        this.timeLimitSeconds = timeLimitSeconds;
    }

    public void execute(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            statement.execute();
        }
    }

    public void forEach(String sql, RowConsumer consumer, String... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                consumer.accept(rows);
            }
        }
    }

    public <T> List<T> list(String sql, RowMapper<T> mapper, String... parameters) throws SQLException {
        List<T> values = new ArrayList<>();
        forEach(sql, row -> values.add(mapper.map(row)), parameters);
        return values;
    }

    /** The first column of a query that gives one row. */
    public String text(String sql) throws SQLException {
        return list(sql, row -> row.getString(1)).get(0);
    }

    /** Starts a query whose rows are fetched as they are needed; several may be open at once. */
    public RowGroups groups(String sql, String... parameters) throws SQLException {
        return new RowGroups(prepare(sql, parameters));
    }

    /** Runs a query that is already marked, under a limit of its own; see {@link TimedQuery#run}. */
    public void timed(String sql, Duration limit, Consumer<List<@Nullable String>> rows) throws SQLException {
        TimedQuery.run(connection, sql, limit, rows, statement -> current = statement);
    }

    /** The texts in an array column. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        return Arrays.stream((Object[]) row.getArray(column).getArray())
                .map(String.class::cast)
                .toList();
    }

    private PreparedStatement prepare(String sql, String... parameters) throws SQLException {
        LOG.log(Level.DEBUG, sql);
        PreparedStatement statement = connection.prepareStatement(MARK + sql);
        current = statement;
        statement.setFetchSize(FETCH_ROWS);
        if (timeLimitSeconds > 0) {
            statement.setQueryTimeout(timeLimitSeconds);
        }
        for (int index = 0; index < parameters.length; index++) {
            statement.setString(index + 1, parameters[index]);
        }
        return statement;
    }

    /** Cancels the statement that was begun last. May be called from any thread. */
    public void cancel() {
        Statement statement = current;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "The statement had ended", e);
        }
    }

    /** Ends the current transaction. */
    public void rollback() throws SQLException {
        connection.rollback();
    }

    /** Never fails: nothing was written, so nothing can be lost. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "The connection did not close cleanly", e);
        }
    }
}
