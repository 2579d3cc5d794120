package io.cairn.connectors.sqlite;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.jdbc.FileVersion;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.jdbc.TimedQuery;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteErrorCode;

/** The rows of one table or view in a SQLite file. */
record SqliteContents(Path file, Connection connection, Queries queries, DatasetDefinition dataset)
        implements SqlContents {
    private static final ProfileDialect DIALECT = new SqliteDialect();

    @Override
    public ProfileDialect dialect() {
        return DIALECT;
    }

    @Override
    public String table() {
        return DIALECT.quote(dataset.name());
    }

    /** SQLite has no sampling of its own, so each row draws a 64-bit lot. */
    @Override
    public String sampledTable(String percent, boolean byBlocks) {
        return table() + " where (random() / 18446744073709551616.0 + 0.5) * 100 < " + percent;
    }

    /** A view has none, since it may depend on the time. */
    @Override
    public Optional<String> version() {
        return dataset.kind() == DatasetKind.TABLE ? FileVersion.of(file, Path.of(file + "-wal")) : Optional.empty();
    }

    @Override
    public void query(String sql, Duration limit, Consumer<List<@Nullable String>> rows) {
        try {
            // The listing's own deadline would otherwise end this query.
            ProgressHandler.clearHandler(connection);
            queries.timed(sql, limit, rows);
        } catch (SQLException e) {
            boolean locked = e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code;
            throw TimedQuery.failure(locked ? ErrorCode.SOURCE_TIMEOUT : ErrorCode.SOURCE_FAILED, e);
        }
    }
}
