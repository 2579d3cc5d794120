package io.cairn.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.load.Storage;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Cairn encodes and decodes the server's binary forms itself, so both are compared with the server's own text. */
class PostgresNumbersTest {
    @Test
    void decimalsOfEverySizeAndScaleAgreeWithTheServer() {
        Random random = new Random(7);
        List<LogicalType> types = IntStream.rangeClosed(1, 38)
                .boxed()
                .flatMap(precision -> IntStream.of(0, random.nextInt(precision + 1), precision)
                        .mapToObj(scale -> LogicalType.of(Kind.DECIMAL, precision, scale)))
                .toList();
        MemoryTable source = MemoryTable.of(IntStream.range(0, types.size())
                .mapToObj(index -> "c" + index + " " + types.get(index))
                .toArray(String[]::new));
        for (int row = 0; row < 200; row++) {
            source.rows().add(types.stream().map(type -> decimal(type, random)).toList());
        }

        assertServerAgrees(source);
    }

    /** Runs of zeros at either end are where groups of digits are dropped. */
    private static String decimal(LogicalType type, Random random) {
        int digits = 1 + random.nextInt(type.parameters().get(0));
        int zeros = random.nextInt(digits);
        BigInteger unscaled = new BigInteger(200, random)
                .mod(BigInteger.TEN.pow(digits - zeros))
                .multiply(BigInteger.TEN.pow(zeros));
        return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), Storage.scale(type)).toPlainString();
    }

    @Test
    void theOtherCommonTypesAgreeWithTheServer() {
        assertServerAgrees(MemoryTable.of(
                        "a boolean",
                        "b int16",
                        "c int64",
                        "d float32",
                        "e float64",
                        "f uuid",
                        "g json",
                        "h date",
                        "i time",
                        "j timestamp",
                        "k string")
                .holding(
                        "true|-32768|-9223372036854775808|0.5|-Infinity|0b0e7c52-6f0c-4f0e-9d55-3c1f6a7b8c9d|{\"a\": 1}|0001-01-01|23:59:59.999999|1969-12-31 23:59:59.999999|"
                                + "é".repeat(200_000),
                        "false|7|7|NaN|0.25|null|[]|infinity|00:00:00|-infinity|",
                        "null|null|null|null|null|null|null|null|null|null|null"));
    }

    private static void assertServerAgrees(MemoryTable source) {
        try (TestDatabase database = TestPostgres.shared().createDatabase()) {
            TestPipeline.of(source, database.address(), "copied").run();
            String asText = source.columns().stream()
                    .map(column -> column.name() + "::text")
                    .collect(joining(", ", "query:select ", " from copied"));

            assertThat(TestPipeline.contents(database.address(), asText).rows()).isEqualTo(source.rows());
            assertThat(TestPipeline.contents(database.address(), "copied").rows())
                    .isEqualTo(source.rows());
        }
    }
}
