package io.cairn.connectors.duckdb;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.sqlload.Sql;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/**
 * Opens a DuckDB file for a load. A file has either one writer or any number of readers, so a load waits its turn, and
 * holds the file for writing only from its first row to its commit.
 */
final class LoadFile {
    private static final Duration MAX_WAIT = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofMillis(100);
    /** The driver would let two writers in one process share the file, and then fail one at its commit. */
    private static final Set<Path> BEING_WRITTEN = ConcurrentHashMap.newKeySet();
    /** Messages of other kinds may quote a value. */
    private static final Pattern PLAIN = Pattern.compile(
            "(Binder|Catalog|Parser|Permission|IO|Out of Memory|Dependency|Not implemented) Error.*|Constraint Error: (NOT NULL|CHECK).*");

    private final Path path;
    private final LoadContext context;

    LoadFile(Path path, LoadContext context) {
        this.path = path;
        this.context = context;
    }

    static List<String> parseName(String table) {
        return TableNames.parse(table, NameCase.INSENSITIVE, 3, "schema.table");
    }

    static String quoted(List<String> path) {
        return path.stream().map(TableNames::quote).collect(joining("."));
    }

    Path path() {
        return path;
    }

    Sql openForReading() {
        return open(Map.of(DuckDBDriver.JDBC_STREAM_RESULTS, "true"), () -> true);
    }

    /** Call {@link #doneWriting} after closing it. */
    Sql openForWriting() {
        boolean[] claimed = {false};
        try {
            return open(
                    Map.of(
                            "duckdb.read_only",
                            "false",
                            "memory_limit",
                            context.memoryBytes() + "B",
                            "threads",
                            Integer.toString(context.threads())),
                    () -> {
                        claimed[0] = claimed[0] || BEING_WRITTEN.add(path);
                        return claimed[0];
                    });
        } catch (RuntimeException e) {
            if (claimed[0]) {
                doneWriting();
            }
            throw e;
        }
    }

    void doneWriting() {
        BEING_WRITTEN.remove(path);
    }

    private Sql open(Map<String, String> settings, BooleanSupplier mayTry) {
        Instant deadline = Instant.now().plus(MAX_WAIT);
        for (; Instant.now().isBefore(deadline); LockSupport.parkNanos(PAUSE.toNanos())) {
            context.cancellation().check();
            try {
                if (mayTry.getAsBoolean()) {
                    return configured(new Sql(DuckDbSession.connect(path, settings), context.cancellation()));
                }
            } catch (SQLException e) {
                if (!DuckDbSession.isLocked(e)) {
                    throw DuckDbSession.explain(path, e);
                }
            }
        }
        throw new CairnException(
                ErrorCode.SOURCE_UNREACHABLE,
                "The file " + path + " stayed open in another program or load for " + MAX_WAIT.toSeconds()
                        + " s. Close it there, and run again.");
    }

    private static Sql configured(Sql sql) throws SQLException {
        try {
            sql.execute("set TimeZone = 'UTC'");
            return sql;
        } catch (SQLException | RuntimeException e) {
            sql.close();
            throw e;
        }
    }

    CairnException explain(ErrorCode code, SQLException failure) {
        String line = DriverMessages.firstLine(failure).replaceFirst("^java\\.\\S+: ", "");
        String cause = PLAIN.matcher(line).matches()
                ? line
                : line.contains("oreign key")
                        ? "a row breaks a foreign key"
                        : line.contains("uplicate key")
                                ? "a row repeats a unique key"
                                : line.replaceFirst(":.*", "")
                                        + ", whose words are left out since they may quote a value";
        return new CairnException(
                code,
                "DuckDB could not " + (code == ErrorCode.TARGET_FAILED ? "write " : "read ") + path + ": " + cause
                        + ".");
    }

    /** The stored path of a table or view. A name of two parts may start with the database. */
    static Optional<List<String>> find(Sql sql, List<String> name) throws SQLException {
        List<String> path = complete(sql.texts("select current_database()").get(0), name);
        return sql
                .list(
                        """
                select table_catalog, table_schema, table_name from information_schema.tables
                where lower(table_catalog) = lower(?) and lower(table_name) = lower(?)
                  and (lower(table_schema) = lower(?) or (? and table_schema = 'main')) order by table_schema = 'main'""",
                        row -> List.of(row.getString(1), row.getString(2), row.getString(3)),
                        path.get(0),
                        path.get(2),
                        path.get(1),
                        name.size() == 2 && name.get(0).equalsIgnoreCase(path.get(0)))
                .stream()
                .findFirst();
    }

    static List<String> complete(String database, List<String> name) {
        return name.size() == 3
                ? name
                : List.of(database, name.size() == 2 ? name.get(0) : "main", name.get(name.size() - 1));
    }

    static List<Column> describe(Sql sql, String relation) throws SQLException {
        return sql.list("describe select * from " + relation, row -> column(row.getString(1), row.getString(2)));
    }

    static Column column(String name, String nativeType) {
        return new Column(name, DuckDbTypes.column(name, nativeType).type(), true, nativeType);
    }
}
