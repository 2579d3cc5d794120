package io.cairn.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What connectors to a database in one file must do besides. */
public abstract class FileConnectorContract extends ConnectorContract {
    @TempDir
    protected Path folder;

    /** The scheme of both Cairn's address and the JDBC URL. */
    protected abstract String scheme();

    protected final Path file() {
        return folder.resolve("harbour.db");
    }

    @BeforeEach
    void createFile() {
        execute("create table first (id int); drop table first");
    }

    @Override
    protected final String address() {
        return address(file());
    }

    private String address(Path file) {
        return scheme() + "://" + file;
    }

    protected final Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:" + scheme() + ":" + file());
    }

    @Override
    protected final void execute(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void leavesTheFileAndItsFolderAsTheyWere() throws IOException {
        execute("create table tides (height int)");
        byte[] before = Files.readAllBytes(file());

        assertThat(crawl().names()).containsExactly("tides");
        assertThat(file()).hasBinaryContent(before);
        assertThat(folder.toFile().list()).containsExactly("harbour.db");
    }

    @Test
    void aMissingFileIsNotCreated() {
        Path missing = folder.resolve("missing.db");

        RecordedInventory.assertRefused(address(missing), ErrorCode.SOURCE_NOT_FOUND, "no file", missing.toString());
        RecordedInventory.assertRefused(address(folder), ErrorCode.SOURCE_NOT_FOUND, "no file");
        RecordedInventory.assertRefused(scheme() + "://", ErrorCode.INVALID_ADDRESS, "path");
        assertThat(missing).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.db", "notes.csv"})
    void refusesAnotherKindOfFile(String name) throws IOException {
        Path notes = Files.writeString(folder.resolve(name), "port,height\n".repeat(500));

        RecordedInventory.assertRefused(address(notes), ErrorCode.SOURCE_FAILED, "is not a", name);
    }

    @Test
    void everySpellingOfAPathIsOnePlace() throws IOException {
        execute("create table tides (height int)");
        Path link = Files.createSymbolicLink(folder.resolve("latest.db"), file());
        Path relative = Path.of("").toAbsolutePath().relativize(file());
        Location location = Location.of(file().toRealPath().toString(), "harbour");

        for (String spelling :
                List.of(address(link), address(relative), scheme() + "://./" + relative, "metadata+" + address())) {
            assertThat(connector().locate(Address.parse(spelling))).isEqualTo(location);
            assertThat(RecordedInventory.of(spelling).datasets).containsOnlyKeys(List.of(path("tides")));
        }
        assertThat(connector().absolute(Address.parse(address(relative)))).hasToString(address());
        assertThat(connector().absolute(Address.parse(address(link)))).hasToString(address(link));
    }

    @Test
    void opensAFileWithAnOddName() throws IOException {
        execute("create table tides (height int)");
        Files.move(file(), folder.resolve("it's #1 at 5%.db"));

        assertThat(RecordedInventory.of(address(folder) + "/it's #1 at 5%25.db").names())
                .containsExactly("tides");
    }
}
