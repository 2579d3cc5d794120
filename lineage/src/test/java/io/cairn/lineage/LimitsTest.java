package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private final SqlSession session =
            SqlAnalyzer.create().openSession(Dialect.SNOWFLAKE, Defaults.NONE, SchemaProvider.NONE);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(|)",
                "f(1, |)",
                "CASE WHEN 1 = 1 THEN | END",
                "CASE WHEN | THEN 1 END",
                "(1 = 1 AND |)",
                "(SELECT |)",
                "[|]",
                "sum(1) OVER (ORDER BY |)"
            })
    void expressionsNestUpToTheLimit(String before, String after) {
        assertComesFromTheTable("SELECT " + (before + " ").repeat(1000) + "a" + (" " + after).repeat(1000) + " FROM t");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"SELECT * FROM (|)", "(|)", "WITH c AS (|) SELECT a FROM c", "SELECT 1 UNION (|)"})
    void queriesNestUpToTheLimit(String before, String after) {
        assertComesFromTheTable("SELECT a FROM ("
                + before.replace("1", "1 AS a").repeat(999) + "SELECT a FROM t" + after.repeat(999) + ")");
    }

    @ParameterizedTest
    @ValueSource(strings = {" OR a = 1", " || a", " + a * 2", "::int", " = a", "[0]"})
    void longChainsOfOperatorsAreRead(String link) {
        assertComesFromTheTable("SELECT a" + link.repeat(20_000) + " FROM t");
    }

    @Test
    void longListsOfQueriesAreRead() {
        assertComesFromTheTable("SELECT a FROM t" + " UNION ALL SELECT a FROM t".repeat(5000));
        assertComesFromTheTable("WITH c0 AS (SELECT a FROM t)"
                + repeated(3000, index -> ", c" + (index + 1) + " AS (SELECT a FROM c" + index + ")")
                + " SELECT a FROM c3000");
    }

    @Test
    void aStatementOfSeveralMegabytesIsRead() {
        assertComesFromTheTable("SELECT a FROM t WHERE b IN (0" + ", 'a value'".repeat(500_000) + ")");
    }

    @Test
    void aStatementPastALimitIsRefusedAlone() {
        String deep = "SELECT " + "(".repeat(100_000) + "a" + ")".repeat(100_000);
        String large = "SELECT a" + " + a".repeat(2_100_000);
        String doubling = "WITH c0 AS (SELECT 1 AS a)"
                + repeated(60, index -> ", c%d AS (SELECT *, * FROM c%d)".formatted(index + 1, index)) + " SELECT 1";

        assertThat(session.analyze(String.join(";", deep, large, doubling, "SELECT 1")))
                .map(statement -> statement.status() + " " + statement.reason().orElse(""))
                .containsExactly(
                        "FAILED the statement is nested more than 1000 levels deep",
                        "FAILED the statement is longer than 8 million characters",
                        "FAILED the statement expands to too many columns",
                        "COMPLETE ");
    }

    private void assertComesFromTheTable(String sql) {
        StatementLineage statement = session.analyze(sql).get(0);
        assertThat(statement.reason()).isEmpty();
        assertThat(statement.targets().get(0).columns().get(0).sources())
                .map(source -> source.column().toString())
                .containsExactly("T.A");
    }

    private static String repeated(int times, IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(Collectors.joining());
    }
}
