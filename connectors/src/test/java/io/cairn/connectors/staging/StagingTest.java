package io.cairn.connectors.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Cancellation;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.core.CairnException;
import io.cairn.core.schema.LogicalType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingTest {
    private static final List<Column> COLUMNS = Stream.of(
                    "int64",
                    "string",
                    "boolean",
                    "int8",
                    "int16",
                    "int32",
                    "float32",
                    "float64",
                    "decimal(5,2)",
                    "decimal(38,12)",
                    "decimal",
                    "binary",
                    "date",
                    "time",
                    "timestamp",
                    "timestamp_tz")
            .map(type -> Column.of(type, LogicalType.parse(type)))
            .toList();
    private static final List<String> ROW = List.of(
            "1",
            "né\0e",
            "true",
            "-128",
            "32767",
            "7",
            "0.1",
            "NaN",
            "-1.50",
            "123456789012345678.000000000007",
            "1.10",
            "AAE=",
            "infinity",
            "06:00:00.000001",
            "0001-01-01 00:00:00",
            "2031-02-04 06:00:00.5+00:00");

    @TempDir
    Path folder;

    private final BufferAllocator allocator = new RootAllocator();
    private Staging staging;

    @BeforeEach
    void open() {
        staging = Staging.open(new LoadContext(
                allocator,
                folder.resolve("work"),
                2,
                128 << 20,
                Map.of(),
                new Cancellation(),
                warning -> {},
                step -> {}));
    }

    @AfterEach
    void nothingIsLeft() {
        staging.close();
        allocator.close();
        assertThat(folder.resolve("work")).isEmptyDirectory();
    }

    @Test
    void everyStorageComesBackAsItWent() {
        List<String> nulls = Collections.nCopies(ROW.size(), null);
        stage(COLUMNS, List.of(ROW, nulls));

        assertThat(rows("select * from t", COLUMNS)).containsExactly(ROW, nulls);
    }

    @Test
    void theHighestRankAndThenTheLastRowWins() {
        List<Column> columns = List.of(Column.text("key"), Column.text("rank"), Column.text("value"));
        stage(
                columns,
                List.of(
                        List.of("a", "2", "first"),
                        List.of("a", "2", "second"),
                        List.of("a", "1", "third"),
                        Arrays.asList("a", null, "fourth")));

        assertThat(rows(Staging.latestPerKey("t", List.of(0), OptionalInt.of(1)), columns))
                .containsExactly(List.of("a", "2", "second"));
    }

    @Test
    void writesOnlyInItsOwnFolder() {
        staging.execute("copy (select 1) to " + Staging.literal(staging.folder() + "/in.parquet"));

        assertThat(staging.folder().resolve("in.parquet")).exists();
        assertThatThrownBy(() -> staging.execute("copy (select 1) to " + Staging.literal(folder + "/out.parquet")))
                .hasMessageContaining("Permission");
    }

    @Test
    void aFailureQuotesNoValueAndFreesItsBatches() {
        try (Batch batch = Batch.allocate(allocator, List.of(Column.text("a")))) {
            batch.set(0, 0, "private");
            batch.finish(1);
            for (String select : List.of("c0::int", "missing")) {
                assertThatThrownBy(() -> staging.execute(
                                "create table t as select " + select + " from " + DuckDbArrow.BATCHES,
                                batch.columns(),
                                List.of(batch)))
                        .isInstanceOf(CairnException.class)
                        .hasMessageNotContaining("private");
            }
        }
    }

    private void stage(List<Column> columns, List<List<String>> rows) {
        staging.createTable("t", columns);
        try (BatchBuilder builder = new BatchBuilder(allocator, columns, 1, batch -> {
            try (batch) {
                staging.append("t", batch);
            }
        })) {
            for (List<String> row : rows) {
                IntStream.range(0, row.size()).forEach(column -> builder.set(column, row.get(column)));
                builder.endRow();
            }
        }
    }

    private List<List<String>> rows(String sql, List<Column> columns) {
        List<List<String>> rows = new ArrayList<>();
        staging.query(sql, columns, 10, batch -> {
            try (batch) {
                IntStream.range(0, batch.rows())
                        .forEach(row -> rows.add(IntStream.range(0, columns.size())
                                .mapToObj(column -> batch.text(column, row))
                                .toList()));
            }
        });
        return rows;
    }
}
