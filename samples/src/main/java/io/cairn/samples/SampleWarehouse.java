package io.cairn.samples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** A small retail warehouse in DuckDB, with raw, staging and mart layers. All of it is invented, and the same each time. */
public final class SampleWarehouse {
    /** DuckDB names a database after its file, so this is the file that the query log speaks of. */
    public static final String FILE_NAME = QueryLog.DATABASE + ".duckdb";

    private static final List<String> SCRIPTS =
            List.of("raw", "generators", "raw-data", "staging", "mart", "nightly", "mart-views");

    private SampleWarehouse() {}

    /**
     * Generates the warehouse. The file appears whole or not at all.
     *
     * @throws UncheckedIOException if the file exists already, or cannot be written
     */
    public static void create(Path duckdbFile) {
        Path target = duckdbFile.toAbsolutePath();
        Path partial = target.resolveSibling(target.getFileName() + ".partial");
        try {
            if (Files.exists(target)) {
                throw new FileAlreadyExistsException(target.toString());
            }
            Files.createDirectories(target.getParent());
            Files.deleteIfExists(partial);
            Files.deleteIfExists(Path.of(partial + ".wal"));
            fill(partial);
            Files.move(partial, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException("The sample warehouse could not be generated: " + e.getMessage(), e);
        }
    }

    /**
     * Writes the two weeks before {@code end} as JSON Lines of {@code query}, {@code time}, {@code user},
     * {@code session}, {@code database} and {@code schema}: the nightly build of the marts, and analysts' questions.
     */
    public static void writeQueryLog(Path jsonl, Instant end) {
        try {
            Files.write(jsonl, QueryLog.linesBefore(end));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void fill(Path file) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("memory_limit", "1GB");
        try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:" + file, settings);
                Statement statement = connection.createStatement()) {
            for (String script : SCRIPTS) {
                for (String sql : Scripts.statements(script)) {
                    statement.execute(sql);
                }
            }
            statement.execute("checkpoint");
        }
    }
}
