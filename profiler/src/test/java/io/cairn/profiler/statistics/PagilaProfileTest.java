package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cairn.connectors.contents.ValueFamily;
import io.cairn.connectors.postgresql.PostgresConnector;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.profiler.classify.Classifier;
import io.cairn.profiler.statistics.ColumnProfile.Bucket;
import io.cairn.profiler.statistics.ColumnProfile.FrequentValue;
import io.cairn.profiler.statistics.ColumnProfile.Quantile;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Compares every figure for Pagila's tables and views with PostgreSQL's own aggregate for it. */
@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class PagilaProfileTest {
    private static TestDatabase database;
    private static OpenSource source;
    private static Connection connection;

    @BeforeAll
    static void load() throws SQLException {
        Path folder = Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases");
        database = TestPostgres.shared().createDatabase();
        database.load(folder.resolve("pagila-schema.sql"));
        database.load(folder.resolve("pagila-data.sql"));
        database.execute("analyze");
        source = new OpenSource(new PostgresConnector(), database.address());
        connection = database.connect();
        ask("select set_config('timezone', 'UTC', false)");
    }

    @AfterAll
    static void drop() throws SQLException {
        connection.close();
        source.close();
        database.close();
    }

    @Test
    void exactFiguresEqualPlainSql() throws SQLException {
        int compared = 0;
        for (DatasetDefinition dataset : source.datasets()) {
            Optional<TableProfile> profile =
                    source.profiler(dataset, ProfileOptions.DEFAULTS).map(table -> table.profile(column -> false));
            if (profile.isPresent()) {
                ask("create temporary table checked as table " + dataset.name());
                assertThat(profile.get().failures()).isEmpty();
                assertThat(ask("select count(*) from checked"))
                        .containsExactly(Long.toString(profile.get().rows()));
                for (ColumnDefinition column : dataset.columns()) {
                    compare(profile.get().column(column.name()).orElseThrow(), ValueFamily.of(column.type()));
                    compared++;
                }
                ask("drop table checked");
            }
        }
        assertThat(compared).isGreaterThan(120);
    }

    @Test
    void theClassifierTagsThePersonalColumnsOfItsTablesAndNoOthers() {
        Classifier classifier = Classifier.standard();
        List<String> tagged = new ArrayList<>();
        source.datasets().stream()
                .filter(dataset -> dataset.kind() == DatasetKind.TABLE)
                .forEach(table -> classifier
                        .classify(
                                table,
                                source.profiler(table.name()).sampleValues().values())
                        .forEach((column, verdicts) -> tagged.add(table.name() + "." + column + " "
                                + verdicts.get(0).tag())));

        assertThat(tagged)
                .containsExactlyInAnyOrder(
                        "actor.first_name pii.person_name",
                        "actor.last_name pii.person_name",
                        "address.address pii.address",
                        "address.address2 pii.address",
                        "address.postal_code pii.address",
                        "address.phone pii.phone",
                        "customer.first_name pii.person_name",
                        "customer.last_name pii.person_name",
                        "customer.email pii.email",
                        "staff.first_name pii.person_name",
                        "staff.last_name pii.person_name",
                        "staff.email pii.email",
                        "staff.username pii.username",
                        "staff.password pii.credential");
    }

    private static void compare(ColumnProfile profile, ValueFamily family) throws SQLException {
        String value = '"' + profile.name() + '"' + (family.isText() ? "::text" : "");
        assertThat(aggregate("count(*) - count(%1$s), count(distinct %1$s)", value))
                .as(profile.name())
                .containsExactly(profile.nulls().toString(), profile.distinct().toString());
        if (profile.distinct() == 0) {
            return;
        }
        if (family == ValueFamily.TEXT || family.isNumber() || family.isTemporal()) {
            assertThat(aggregate("left(min(%1$s)::text, 256), left(max(%1$s)::text, 256)", value))
                    .containsExactly(profile.min(), profile.max());
        }
        if (family.isText()) {
            assertThat(aggregate("min(length(%1$s)), max(length(%1$s)), avg(length(%1$s))", value))
                    .map(Double::valueOf)
                    .containsExactly(
                            (double) profile.lengths().min(),
                            (double) profile.lengths().max(),
                            profile.lengths().mean());
        }
        if (family.isNumber()) {
            compareNumbers(profile, value);
        }
        for (Quantile quantile : profile.quantiles()) {
            assertThat(aggregate(
                            "percentile_disc(" + quantile.percent() / 100.0 + ") within group (order by %s)::text",
                            value))
                    .containsExactly(quantile.value());
        }
        List<String> counts = profile.frequentValues().stream()
                .map(FrequentValue::count)
                .map(String::valueOf)
                .toList();
        assertThat(ask("select count(*) from checked where %1$s is not null group by %1$s order by 1 desc limit %2$d"
                        .formatted(value, counts.size())))
                .isEqualTo(counts);
    }

    private static void compareNumbers(ColumnProfile profile, String value) throws SQLException {
        List<Double> moments = aggregate("avg(%1$s), stddev_samp(%1$s)", value).stream()
                .map(Double::valueOf)
                .toList();
        assertThat(profile.mean().doubleValue()).isCloseTo(moments.get(0), withinPercentage(1e-9));
        assertThat(profile.deviation().doubleValue()).isCloseTo(moments.get(1), withinPercentage(1e-9));
        List<String> filters = new ArrayList<>();
        for (Bucket bucket : profile.histogram()) {
            String below = filters.size() == profile.histogram().size() - 1 ? " <= " : " < ";
            filters.add("count(*) filter (where %1$s >= " + bucket.from() + " and %1$s" + below + bucket.to() + ")");
        }
        assertThat(aggregate(String.join(", ", filters), value))
                .map(Long::valueOf)
                .isEqualTo(profile.histogram().stream().map(Bucket::count).toList());
    }

    private static List<String> aggregate(String template, String value) throws SQLException {
        return ask("select " + String.format(template, value) + " from checked");
    }

    /** Every cell of the result, row by row. */
    private static List<String> ask(String sql) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    cells.add(rows.getString(i));
                }
            }
        }
        return cells;
    }
}
