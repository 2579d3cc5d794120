package io.cairn.connectors.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A running query whose rows are ordered by a group number in the first column, read one group at a time. */
public final class RowGroups implements AutoCloseable {
    private final PreparedStatement statement;
    private final ResultSet rows;
    private boolean hasRow;

    RowGroups(PreparedStatement statement) throws SQLException {
        this.statement = statement;
        this.rows = statement.executeQuery();
        this.hasRow = rows.next();
    }

    /** Hands over the rows of a group, which may have none. Every group must be asked for, in order. */
    public void read(long group, Queries.RowConsumer consumer) throws SQLException {
        while (hasRow && rows.getLong(1) == group) {
            consumer.accept(rows);
            hasRow = rows.next();
        }
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
