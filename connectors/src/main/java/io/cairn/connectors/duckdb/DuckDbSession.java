package io.cairn.connectors.duckdb;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.jdbc.DriverMessages;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** A DuckDB file opened for reading, with no way out to other files, extensions or the network. */
final class DuckDbSession implements Session {
    private static final Map<String, String> SETTINGS = Map.of(
            "duckdb.read_only", "true",
            "autoinstall_known_extensions", "false",
            "autoload_known_extensions", "false",
            "enable_external_access", "false",
            "memory_limit", "1GB");

    private static final String MAGIC = "DUCK";
    private static final int MAGIC_OFFSET = 8;

    private final Path file;
    private final Queries queries;

    private DuckDbSession(Path file, Queries queries) {
        this.file = file;
        this.queries = queries;
    }

    /** @param file a real path, since DuckDB names the database after it */
    static DuckDbSession open(Path file) {
        try {
            return new DuckDbSession(file, new Queries(connect(file, Map.of()), Queries.TIME_LIMIT_SECONDS));
        } catch (SQLException e) {
            throw explain(file, e);
        }
    }

    /** Connections in one process can share a file only if their settings are equal. */
    static Connection connect(Path file, Map<String, String> otherSettings) throws SQLException {
        if (file.toString().contains(";") || file.toString().contains("?")) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS,
                    "DuckDB reads what follows a semicolon or question mark in " + file
                            + " as settings. Rename the file or folder.");
        }
        Properties properties = new Properties();
        SETTINGS.forEach(properties::setProperty);
        otherSettings.forEach(properties::setProperty);
        return new DuckDBDriver().connect("jdbc:duckdb:" + file, properties);
    }

    static boolean isLocked(SQLException failure) {
        String message = DriverMessages.firstLine(failure);
        return message.contains("Could not set lock") || message.contains("different configuration");
    }

    @Override
    public void readInventory(Scope scope, InventorySink sink) {
        try {
            new DuckDbInventory(queries).read(new Listing(scope, sink));
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    static CairnException explain(Path file, SQLException failure) {
        if (isLocked(failure)) {
            return new CairnException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "The file " + file
                            + " is locked by a program that has it open for writing. Close it there, or crawl a copy.",
                    failure);
        }
        if (lacksMagic(file)) {
            return new CairnException(
                    ErrorCode.SOURCE_FAILED,
                    "The file " + file + " is not a DuckDB database. Check the path and the address's scheme.",
                    failure);
        }
        return unreadable(file, failure);
    }

    private static boolean lacksMagic(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] start = input.readNBytes(MAGIC_OFFSET + MAGIC.length());
            return !new String(start, StandardCharsets.ISO_8859_1).startsWith(MAGIC, MAGIC_OFFSET);
        } catch (IOException e) {
            return false;
        }
    }

    private static CairnException unreadable(Path file, SQLException failure) {
        return new CairnException(
                ErrorCode.SOURCE_FAILED,
                "DuckDB could not read " + file + ": " + DriverMessages.firstLine(failure) + ".",
                failure);
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return Optional.of(new DuckDbContents(file, queries, dataset));
    }

    @Override
    public QueryConventions queryConventions() {
        return new DuckDbConventions();
    }

    @Override
    public void cancel() {
        queries.cancel();
    }

    @Override
    public void close() {
        queries.close();
    }
}
