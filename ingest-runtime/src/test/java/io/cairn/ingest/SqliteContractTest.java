package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class SqliteContractTest extends LoadContract {
    @Override
    protected String newAddress() {
        return "sqlite://" + folder.resolve(newName() + ".db");
    }

    @Test
    void columnsWithoutATypeAreTypedByTheirValuesAndAHintOverridesAWrongOne() throws SQLException {
        execute(
                "create table loose (a, b, c, wrong integer)",
                "insert into loose values (1, 1, 1, 1), (2, 2.5, 'x', 'private')");
        MemoryTable sink = MemoryTable.of();
        TestPipeline pipeline = TestPipeline.of(address, "main.LOOSE", sink);

        pipeline.fails(ErrorCode.INVALID_VALUE)
                .hasMessageContaining("Row 2, column 'wrong'")
                .hasMessageNotContaining("private");
        pipeline.hint("wrong", "text").run();
        assertThat(sink.columns())
                .extracting(column -> column.type().toString())
                .containsExactly("int64", "float64", "string", "string");
        assertThat(sink.lines()).containsExactly("1|1.0|1|1", "2|2.5|x|private");
    }

    @Test
    void timestampsInAnySpellingAreOneCursor() throws SQLException {
        execute(
                "create table events (id integer, at datetime)",
                "insert into events values (1, '2031-02-04T06:00:00')");
        TestPipeline pipeline =
                TestPipeline.of(address, "events", address, "copy").append().cursor("at");
        pipeline.run();
        execute(
                "insert into events values (2, '2031-02-04 07:00'), (3, '2031-02-04T05:00:00Z'), (4, '2031-02-03 23:30:00-08:00')");
        pipeline.run();

        assertThat(TestPipeline.contents(address, "copy").lines("id")).containsExactly("1", "2", "4");
    }

    @Test
    void aReplaceNamesTheRowThatBreaksACheckAndTheKeyThatRefersToIt() throws SQLException {
        execute("create table kept (id integer primary key check (id < 9))", "insert into kept values (1), (2)");
        TestPipeline pipeline = TestPipeline.of(MemoryTable.of("id int64").holding("3", "9"), address, "kept");

        pipeline.fails(ErrorCode.TARGET_FAILED).hasMessageContaining("row 2: CHECK constraint failed");
        assertThat(TestPipeline.contents(address, "kept").lines()).containsExactly("1", "2");
        execute("create table orders (kept_id references kept on delete cascade)");
        pipeline.fails(ErrorCode.TARGET_FAILED).hasMessageContaining("(kept_id) of orders");
    }

    private void execute(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sqlite:" + Address.parse(address).path());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
