package io.cairn.connectors.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.FileConnectorContract;
import io.cairn.connectors.RecordedInventory;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.KeyDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SqliteConnectorTest extends FileConnectorContract {
    @Override
    protected String scheme() {
        return "sqlite";
    }

    @Override
    protected Set<Ability> abilities() {
        return Set.of();
    }

    @Override
    protected List<String> defaultContainer() {
        return List.of();
    }

    @Test
    void mapsDeclaredTypes() {
        assertLogicalTypes("""
                tinyint -> int64
                nvarchar(40) -> string
                float -> float64
                blob -> binary
                decimal (10, 2) -> decimal
                boolean -> boolean
                datetime -> timestamp
                anything -> other
                """);
    }

    @Test
    void aBrokenViewOrUnknownVirtualTableFailsAlone() {
        execute("""
                create table tides (height int);
                create view broken as select * from gone;
                create view sound as select * from tides;
                pragma writable_schema = on;
                insert into sqlite_schema values ('table', 'charts', 'charts', 0, 'CREATE VIRTUAL TABLE charts USING sonar(x)')
                """);

        RecordedInventory inventory = crawl();

        assertThat(inventory.names()).containsExactly("sound", "tides");
        assertThat(inventory.dataset("sound").columns()).hasSize(1);
        assertThat(inventory.failed).hasSize(2);
        assertThat(inventory.failed.get(path("broken")))
                .hasMessage("SQLite cannot tell its columns: no such table: main.gone.");
        assertThat(inventory.failed.get(path("charts"))).hasMessageContaining("no such module: sonar");
    }

    @Test
    void leavesOutWhatSqliteKeepsForItself() {
        execute("""
                create table log (id integer primary key autoincrement, twice int as (id * 2));
                create table sqlitex (code text primary key);
                create virtual table notes using fts5(body)
                """);

        RecordedInventory inventory = crawl();

        assertThat(inventory.names()).containsExactly("log", "notes", "sqlitex");
        assertThat(inventory.skipped).containsEntry(path("notes_data"), SqliteInventory.SHADOW);
        assertThat(inventory.dataset("notes").columns())
                .extracting(ColumnDefinition::name)
                .containsExactly("body");
        assertThat(inventory.dataset("log").columns())
                .extracting(ColumnDefinition::nullable)
                .containsExactly(false, true);
        assertThat(inventory.dataset("sqlitex").columns().get(0).nullable()).isTrue();
    }

    @Test
    void estimatesRowsOnlyOnceAnalysed() {
        execute("create table tides (height int unique); insert into tides values (1), (2), (3)");
        assertThat(crawl().dataset("tides").estimatedRows()).isNull();

        execute("analyze");
        assertThat(crawl().dataset("tides").estimatedRows()).isEqualTo(3);
    }

    @Test
    void keepsAForeignKeyToAMissingTable() {
        execute("create table calls (ship int references gone (id))");

        assertThat(crawl().dataset("calls").keys())
                .containsExactly(KeyDefinition.foreign(null, List.of("ship"), path("gone"), List.of("id")));
    }

    @Test
    void aFileNameCannotCarrySettings() throws IOException {
        execute("create table tides (height int)");
        Files.move(file(), folder.resolve("harbour.db?journal_mode=wal"));

        assertThat(RecordedInventory.of(address() + "%3Fjournal_mode=wal").names())
                .containsExactly("tides");
    }

    @Test
    void saysWhenTheFileIsLocked() throws SQLException {
        try (Connection writer = connect();
                Statement statement = writer.createStatement()) {
            statement.execute("begin exclusive");

            RecordedInventory.assertRefused(address(), ErrorCode.SOURCE_UNREACHABLE, "locked");
        }
    }

    @Test
    void aViewMayNameTheMainDatabase() {
        assertThat(connector().resolveInView(path("v"), List.of("MAIN", "t"))).containsExactly(path("t"));
        assertThat(connector().resolveInView(path("v"), List.of("t"))).containsExactly(path("t"));
    }
}
