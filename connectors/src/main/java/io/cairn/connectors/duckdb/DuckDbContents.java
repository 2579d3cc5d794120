package io.cairn.connectors.duckdb;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.connectors.jdbc.FileVersion;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.jdbc.TimedQuery;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one table or view in a DuckDB file. */
record DuckDbContents(Path file, Queries queries, DatasetDefinition dataset) implements SqlContents {
    private static final ProfileDialect DIALECT = new ProfileDialect() {
        @Override
        public String number(String value) {
            String number = "try_cast(" + value + " as double)";
            return "case when abs(" + number + ") < " + LARGEST_SQUARABLE_DOUBLE + " then " + number + " end";
        }

        @Override
        public String epochSeconds(String value) {
            // epoch takes no TIMESTAMPTZ_NS, and a cast that adds or drops a zone would shift the value.
            return "case when regexp_matches(typeof(" + value + "), 'TZ|ZONE') then " + seconds(value, "timestamptz")
                    + " else " + seconds(value, "timestamp") + " end";
        }

        private String seconds(String value, String type) {
            String cast = "try_cast(" + value + " as " + type + ")";
            return "case when isfinite(" + cast + ") then epoch(" + cast + ") end";
        }
    };

    @Override
    public ProfileDialect dialect() {
        return DIALECT;
    }

    @Override
    public String table() {
        return DIALECT.path(dataset.path());
    }

    /** Always by rows: a scan is cheap, and blocks of 2,048 rows would make a coarse sample. */
    @Override
    public String sampledTable(String percent, boolean byBlocks) {
        return table() + " tablesample bernoulli (" + percent + " percent) repeatable (1)";
    }

    /** A view has none, since it may depend on the time. */
    @Override
    public Optional<String> version() {
        return dataset.kind() == DatasetKind.TABLE ? FileVersion.of(file, Path.of(file + ".wal")) : Optional.empty();
    }

    @Override
    public void query(String sql, Duration limit, Consumer<List<@Nullable String>> rows) {
        try {
            queries.timed(sql, limit, rows);
        } catch (SQLException e) {
            throw TimedQuery.failure(ErrorCode.SOURCE_FAILED, e);
        }
    }
}
