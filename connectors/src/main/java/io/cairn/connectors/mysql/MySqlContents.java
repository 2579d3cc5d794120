package io.cairn.connectors.mysql;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.jdbc.TimedQuery;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one table or view. The server keeps nothing that proves a table unchanged, so there is no version. */
record MySqlContents(Queries queries, DatasetDefinition dataset) implements SqlContents {
    private static final ProfileDialect DIALECT = new MySqlDialect();

    @Override
    public ProfileDialect dialect() {
        return DIALECT;
    }

    @Override
    public String table() {
        return Server.quote(dataset.path());
    }

    /** MariaDB computes a common table expression anew for each use, so a row must draw the same lot each time. */
    @Override
    public String sampledTable(String percent, boolean byBlocks) {
        String key = dataset.keys().stream()
                .filter(candidate -> candidate.kind() == KeyDefinition.Kind.PRIMARY)
                .flatMap(primary -> primary.columns().stream())
                .map(Server::quote)
                .collect(joining(", "));
        return table() + " where "
                + (key.isEmpty() ? "rand(1)" : "crc32(sha2(concat_ws(' ', " + key + "), 224)) / 4294967296e0")
                + " * 100 < "
                + percent;
    }

    @Override
    public void query(String sql, Duration limit, Consumer<List<@Nullable String>> rows) {
        try {
            queries.timed(sql, limit, rows);
        } catch (SQLException e) {
            throw TimedQuery.failure(MySqlFailures.code(e, ErrorCode.SOURCE_FAILED), e);
        }
    }
}
