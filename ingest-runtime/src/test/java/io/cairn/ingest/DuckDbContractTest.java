package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.load.Folders;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DuckDbContractTest extends LoadContract {
    @Override
    protected String newAddress() {
        return "duckdb://" + folder.resolve("new folder/" + newName() + ".v1.duckdb");
    }

    @Override
    protected String destination(String table) {
        return "loaded." + table;
    }

    @Test
    void itsOwnTypesSurviveALoadWithinOneFile() throws SQLException {
        execute("""
                create table odd as select 'a'::enum('a', 'b') e, 255::utinyint u, 170141183460469231731687303715884105727::hugeint h,
                  '2031-02-04 06:00:00.123456789'::timestamp_ns n, interval '1 month -2 days 3 seconds' i, ['nan'::double, 0.1, null] f, []::float[] none,
                  {'price': 123456789012345678.000000000007::decimal(30,12), 'tags': ['x']} s, map {1: 'one'} m, ['\\x00\\xFF'::blob] b,
                  [[1, 2], [3]] ll, [date '2031-02-04'] d, '101'::bit bits, [1, 2]::int[2] fixed""");
        TestPipeline.of(address, "odd", address, "copy").run();

        assertThat(execute("select count(*) from (from odd except from copy)")).isEqualTo("0");
        assertThat(execute("select count(*) from ((describe odd) except (describe copy))"))
                .isEqualTo("0");
    }

    @Test
    void aValueOutsideAnEnumOrARepeatedKeyIsNotQuoted() throws SQLException {
        execute("create table tides (id varchar primary key, tide enum('ebb', 'flood'))");
        MemoryTable source = MemoryTable.of("id string", "tide string").holding("a|ebb", "b|private");
        TestPipeline pipeline = TestPipeline.of(source, address, "TIDES");

        pipeline.fails(ErrorCode.INVALID_VALUE)
                .hasMessageContaining("Row 2, column 'tide'")
                .hasMessageNotContaining("private");
        source.holding("private|ebb", "private|ebb");
        pipeline.fails(ErrorCode.TARGET_FAILED)
                .hasMessageContaining("unique key")
                .hasMessageNotContaining("private");
        source.holding("a|ebb");
        pipeline.run();
        pipeline.run();
        assertThat(execute("select count(*) from tides")).isEqualTo("1");
    }

    @Test
    void aQueryThatFailsLateFailsTheLoad() throws SQLException {
        execute(
                "create table many as select range as id, if(range < 400000, '1', 'private') as text from range(500000)");

        TestPipeline.of(address, "query:select text::int as number from many", newAddress(), "copy")
                .fails(ErrorCode.SOURCE_FAILED)
                .hasMessageNotContaining("private");
    }

    @Test
    void loadsIntoOneFileTakeTurns() {
        IntStream.range(0, 4)
                .mapToObj(index -> CompletableFuture.runAsync(
                        () -> TestPipeline.of(days("1|2031-02-04"), address, "t" + index)
                                .run(),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(IntStream.range(0, 4)
                        .mapToObj(index ->
                                TestPipeline.contents(address, "t" + index).lines()))
                .containsOnly(List.of("1|2031-02-04"));
    }

    private String execute(String sql) throws SQLException {
        Path file = Path.of(Address.parse(address).path());
        Folders.createParent(file);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return null;
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : null;
        }
    }
}
