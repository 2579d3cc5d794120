package io.cairn.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestPostgresTest {
    @Test
    void loadsADumpAndStopsAtAnError(@TempDir Path folder) throws IOException, SQLException {
        Path dump = Files.writeString(
                folder.resolve("dump.sql"), "create table tides (height int);\nCOPY tides FROM stdin;\n3\n4\n\\.\n");
        try (TestDatabase database = TestPostgres.shared().createDatabase();
                Connection connection = database.connect()) {
            database.load(dump);

            assertThat(ask(connection, "select sum(height) from tides")).isEqualTo("7");
            assertThatThrownBy(() -> database.load(dump)).hasMessageContaining("already exists");
        }
    }

    @Test
    void aPrivateServerTakesSettingsAndHandsOverItsLogs(@TempDir Path folder) {
        try (TestPostgres server = TestPostgres.start(Map.of("logging_collector", "on", "log_filename", "own.log"))) {
            server.copyLogsTo(folder);

            assertThat(folder.resolve("own.log")).exists();
        }
    }

    @Test
    void theProxyCutsOnCueAndRecovers() throws SQLException {
        try (TcpProxy proxy = TcpProxy.to(TestPostgres.shared())) {
            proxy.cutWhenClientSends("ebb");
            try (Connection connection = connect(proxy)) {
                assertThat(ask(connection, "select 'flood'")).isEqualTo("flood");
                assertThatThrownBy(() -> ask(connection, "select 'ebb'")).isInstanceOf(SQLException.class);
            }
            assertThatThrownBy(() -> connect(proxy)).isInstanceOf(SQLException.class);

            proxy.restore();
            try (Connection connection = connect(proxy)) {
                assertThat(ask(connection, "select 'ebb'")).isEqualTo("ebb");
            }
        }
    }

    private static Connection connect(TcpProxy proxy) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + proxy.port() + "/postgres", TestPostgres.USER, TestPostgres.PASSWORD);
    }

    private static String ask(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
