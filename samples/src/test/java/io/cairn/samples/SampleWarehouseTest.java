package io.cairn.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleWarehouseTest {
    private static final Instant END = Instant.parse("2026-01-15T02:00:20Z");

    @TempDir
    static Path folder;

    private static Path warehouse;

    @BeforeAll
    static void generate() {
        warehouse = folder.resolve(SampleWarehouse.FILE_NAME);
        SampleWarehouse.create(warehouse);
    }

    @Test
    void hasThreeLayersAndNothingEmpty() throws SQLException {
        Map<String, String> contents = contents(warehouse);

        assertThat(contents).hasSize(27).allSatisfy((name, summary) -> {
            assertThat(name).matches("(raw|staging|mart)\\..*");
            assertThat(summary).doesNotStartWith("0 ");
        });
    }

    @Test
    void isTheSameEveryTime(@TempDir Path other) throws SQLException {
        Path again = other.resolve("again.duckdb");
        SampleWarehouse.create(again);

        assertThat(contents(again)).isEqualTo(contents(warehouse));
        assertThat(other.toFile().list()).containsExactly("again.duckdb");
    }

    @Test
    void neverReplacesAFile() {
        assertThatThrownBy(() -> SampleWarehouse.create(warehouse))
                .hasCauseInstanceOf(FileAlreadyExistsException.class);
    }

    @Test
    void personalDataIsWellFormedAndFictional() throws SQLException {
        assertThat(ask(warehouse, "select email from staging.stg_customers"))
                .allMatch(email -> email.matches("[a-z.0-9]+@example\\.(com|net|org)"));
        assertThat(ask(warehouse, "select card_number from raw.payment_cards"))
                .allMatch(card -> card.length() == 16 && passesLuhn(card));
        assertThat(ask(warehouse, "select iban from raw.suppliers"))
                .allMatch(iban -> iban.length() == 22
                        && new BigInteger(iban.substring(4) + "1314" + iban.substring(2, 4))
                                .mod(BigInteger.valueOf(97))
                                .equals(BigInteger.ONE));
    }

    @Test
    void revenueAgreesWithTheCashTaken() throws SQLException {
        assertThat(ask(warehouse, "select sum(revenue) from mart.daily_revenue"))
                .isEqualTo(ask(warehouse, "select sum(amount) from staging.stg_cash_movements"));
    }

    @Test
    void theQueryLogRunsAndRebuildsTheMarts(@TempDir Path other) throws IOException, SQLException {
        Path log = other.resolve("queries.jsonl");
        SampleWarehouse.writeQueryLog(log, END);
        Path copy = Files.copy(warehouse, other.resolve(SampleWarehouse.FILE_NAME));
        String entries = " from read_json('" + log
                + "', columns = {query: text, time: text, \"user\": text, session: text, database: text, schema: text})";

        List<String> statements = ask(copy, "select 'use ' || database || '.' || schema || '; ' || query" + entries);
        try (Connection connection = connect(copy);
                Statement statement = connection.createStatement()) {
            statement.execute("truncate mart.fact_sales; truncate mart.dim_product; drop table mart.dim_customer;"
                    + " drop table mart.daily_revenue; drop table mart.customer_lifetime_value");
            for (String sql : statements) {
                statement.execute(sql);
            }
        }

        assertThat(contents(copy)).isEqualTo(contents(warehouse));
        assertThat(ask(copy, "select distinct query" + entries)).containsAll(Scripts.statements("questions"));
        assertThat(ask(copy, "select distinct session" + entries + " where \"user\" = 'etl'"))
                .hasSize(13);
        assertThat(ask(copy, "select time" + entries).stream()
                        .map(Instant::parse)
                        .toList())
                .isSorted()
                .allMatch(time -> time.isBefore(END) && time.isAfter(END.minus(Duration.ofDays(14))));
    }

    private static boolean passesLuhn(String number) {
        int sum = 0;
        for (int fromRight = 0; fromRight < number.length(); fromRight++) {
            int value = (number.charAt(number.length() - 1 - fromRight) - '0') * (1 + fromRight % 2);
            sum += value / 10 + value % 10;
        }
        return sum % 10 == 0;
    }

    /** The row count and a checksum of each table and view. */
    private static Map<String, String> contents(Path file) throws SQLException {
        Map<String, String> contents = new TreeMap<>();
        try (Connection connection = connect(file)) {
            for (String name :
                    ask(connection, "select table_schema || '.' || table_name from information_schema.tables")) {
                contents.put(
                        name,
                        ask(connection, "select concat(count(*), ' ', sum(hash(t))) from " + name + " t")
                                .get(0));
            }
        }
        return contents;
    }

    private static Connection connect(Path file) throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:" + file + ";autoinstall_known_extensions=false");
    }

    private static List<String> ask(Path file, String sql) throws SQLException {
        try (Connection connection = connect(file)) {
            return ask(connection, sql);
        }
    }

    private static List<String> ask(Connection connection, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
