package io.cairn.connectors.jdbc;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a JDBC query, and cancels it when its time is up or its thread is interrupted. */
public final class TimedQuery {
    private static final int FETCH_SIZE = 100;
    private static final long WATCH_MILLIS = 100;

    private TimedQuery() {}

    /**
     * Hands over each row as text.
     *
     * @throws CairnException if the query was cancelled
     * @throws SQLException for any other failure; it may quote a value, so pass on only its {@link #failure}
     */
    public static void run(Connection connection, String sql, Duration limit, Consumer<List<@Nullable String>> rows)
            throws SQLException {
        run(connection, sql, limit, rows, statement -> {});
    }

    /** Also hands over the statement, so that another thread can cancel it. */
    public static void run(
            Connection connection,
            String sql,
            Duration limit,
            Consumer<List<@Nullable String>> rows,
            Consumer<Statement> begun)
            throws SQLException {
        Thread caller = Thread.currentThread();
        long start = System.nanoTime();
        BooleanSupplier overdue = () -> caller.isInterrupted() || System.nanoTime() - start >= limit.toNanos();
        try (Statement statement = connection.createStatement()) {
            begun.accept(statement);
            statement.setFetchSize(FETCH_SIZE);
            CountDownLatch finished = new CountDownLatch(1);
            Thread watchdog = new Thread(() -> watch(statement, overdue, finished), "cairn-query-watchdog");
            watchdog.setDaemon(true);
            watchdog.start();
            try (ResultSet result = statement.executeQuery(sql)) {
                deliver(result, rows);
            } finally {
                // Holding the lock waits out a cancel in flight, which could otherwise hit the next query.
                synchronized (finished) {
                    finished.countDown();
                }
            }
        } catch (SQLException e) {
            if (overdue.getAsBoolean()) {
                throw failure(ErrorCode.SOURCE_TIMEOUT, e);
            }
            throw e;
        }
    }

    private static void deliver(ResultSet result, Consumer<List<@Nullable String>> rows) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            List<@Nullable String> row = new ArrayList<>(width);
            for (int i = 1; i <= width; i++) {
                row.add(result.getString(i));
            }
            rows.accept(row);
        }
    }

    /** Cancels again and again, since a cancel that comes while the query is being prepared may be lost. */
    private static void watch(Statement statement, BooleanSupplier overdue, CountDownLatch finished) {
        try {
            while (!finished.await(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                synchronized (finished) {
                    if (finished.getCount() > 0 && overdue.getAsBoolean()) {
                        statement.cancel();
                    }
                }
            }
        } catch (SQLException e) {
            // The connection is lost, which ends the query too.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An error that tells only the kind of failure and the driver's code for it. */
    public static CairnException failure(ErrorCode code, SQLException cause) {
        String state = cause.getSQLState() != null
                ? " (SQLSTATE " + cause.getSQLState() + ")"
                : cause.getErrorCode() != 0 ? " (error " + cause.getErrorCode() + ")" : "";
        return new CairnException(
                code,
                switch (code) {
                    case SOURCE_TIMEOUT ->
                        "Its query ran out of time and was cancelled. Raise profile.table_seconds,"
                                + " lower profile.sample_rows, or see whether it is locked.";
                    case PERMISSION_DENIED ->
                        "The login has no permission to read it. Grant SELECT, or add it to profile.exclude.";
                    case SOURCE_NOT_FOUND -> "It, or something that it reads, no longer exists. Crawl again.";
                    case SOURCE_UNREACHABLE -> "The connection was lost" + state + ". Crawl again.";
                    default -> "The source could not read it" + state + ". Select from it there to see why.";
                });
    }
}
