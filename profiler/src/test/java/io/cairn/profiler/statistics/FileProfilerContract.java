package io.cairn.profiler.statistics;

import io.cairn.connectors.spi.Connector;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;

/** The contract on a database that lives in a file. */
abstract class FileProfilerContract extends ProfilerContract {
    private final Connector connector;

    @TempDir
    Path folder;

    FileProfilerContract(Connector connector) {
        this.connector = connector;
    }

    @Override
    void execute(String sql) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:" + connector.engine() + ":" + folder.resolve("shop.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    OpenSource open() {
        return new OpenSource(connector, connector.engine() + "://" + folder.resolve("shop.db"));
    }
}
