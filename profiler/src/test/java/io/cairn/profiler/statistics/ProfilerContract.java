package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.profiler.statistics.ColumnProfile.Bucket;
import io.cairn.profiler.statistics.ColumnProfile.FrequentValue;
import io.cairn.profiler.statistics.ColumnProfile.Lengths;
import io.cairn.profiler.statistics.ColumnProfile.Quantile;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What profiles promise on every SQL source. */
abstract class ProfilerContract {
    /** The numbers from 1 to 20,000, as {@code i}. */
    private static final String NUMBERS =
            "(with recursive s(i) as (select 1 union all select i + 1 from s where i < 200)"
                    + " select (a.i - 1) * 200 + b.i as i from s a, s b where a.i <= 100) numbers";

    private OpenSource source;

    abstract void execute(String sql) throws SQLException;

    abstract OpenSource open();

    /** An expression that fails, and quotes the text in {@code secret} if the engine does such things. */
    abstract String failingExpression();

    /** Changes the database, and opens it anew. */
    OpenSource given(String... statements) throws SQLException {
        closeSource();
        for (String sql : statements) {
            execute(sql);
        }
        source = open();
        return source;
    }

    @AfterEach
    void closeSource() {
        if (source != null) {
            source.close();
        }
    }

    static ColumnProfile column(TableProfile profile, String name) {
        return profile.column(name).orElseThrow();
    }

    @Test
    void computesExactFiguresForEachType() throws SQLException {
        TableProfile profile = given(
                        "create table t (n integer, f double precision, s text, d date, gone integer)", """
                        insert into t values (2, 0.5, 'ebb', '2031-02-04', null), (4, 1.5, 'ebb', '2031-02-06', null),
                          (4, 2.5, 'flood', '2031-02-06', null), (6, null, '', null, null), (null, null, null, null, null)""")
                .profile("t");

        assertThat(profile)
                .extracting("rows", "rowsExact", "estimated", "sampledRows")
                .containsExactly(5L, true, false, null);
        ColumnProfile numbers = column(profile, "n");
        assertThat(numbers).extracting("nulls", "distinct", "min", "max").containsExactly(1L, 3L, "2", "6");
        assertThat(numbers.mean()).isEqualByComparingTo("4");
        assertThat(numbers.deviation().doubleValue()).isCloseTo(Math.sqrt(8.0 / 3), within(1e-12));
        assertThat(numbers.quantiles()).extracting(Quantile::value).containsExactly("2", "2", "4", "4", "6");
        assertThat(numbers.histogram()).extracting(Bucket::count).containsExactly(1L, 0L, 2L, 0L, 1L);
        assertThat(column(profile, "f").histogram()).hasSize(20).endsWith(new Bucket("2.4", "2.5", 1));
        ColumnProfile texts = column(profile, "s");
        assertThat(texts)
                .extracting("min", "max", "lengths", "mean")
                .containsExactly("", "flood", new Lengths(0, 5, 2.75), null);
        assertThat(texts.frequentValues())
                .startsWith(new FrequentValue("ebb", 2))
                .hasSize(3);
        assertThat(column(profile, "d").histogram()).hasSize(3).endsWith(new Bucket("2031-02-06", "2031-02-07", 2));
        assertThat(column(profile, "gone"))
                .extracting("nulls", "distinct", "min", "mean")
                .containsExactly(5L, 0L, null, null);
    }

    @Test
    void profilesAnEmptyTableWithOddNames() throws SQLException {
        TableProfile profile = given(
                        "create table \"a \"\"b`;?\" (\"select\" integer, \"c0\" text, \"{d} ?'%s é\" date)")
                .profile("a \"b`;?");

        assertThat(profile.rows()).isZero();
        assertThat(profile.columns()).extracting(ColumnProfile::distinct).containsExactly(0L, 0L, 0L);
    }

    @Test
    void keepsOnlyCountsOfSensitiveColumns() throws SQLException {
        OpenSource opened =
                given("create table t (n integer, s text)", "insert into t values (7, 'planted'), (null, 'planted')");
        TableProfile guarded = opened.profiler("t").profile(column -> true);

        assertThat(guarded.columns())
                .containsExactly(ColumnProfile.of("n", 1L, 1L, null, null), ColumnProfile.of("s", 0L, 1L, null, null));
        assertThat(opened.profile("t").countsOnly(column -> true)).isEqualTo(guarded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t", "v"})
    void estimatesFromASampleAboveTheStatedSize(String name) throws SQLException {
        TableProfile profile = given(
                        "create table t as select i, i % 7 as seventh, case when i % 2 = 0 then i end as even from "
                                + NUMBERS,
                        "create view v as select * from t")
                .profiler(name, ProfileOptions.DEFAULTS.withSampleRows(4000))
                .profile(column -> false);

        assertThat(profile).extracting("rows", "rowsExact", "estimated").containsExactly(20_000L, true, true);
        assertThat(profile.sampledRows()).isCloseTo(4000, withinPercentage(15));
        assertThat(column(profile, "i").distinct()).isEqualTo(20_000);
        assertThat(column(profile, "seventh").distinct()).isEqualTo(7);
        assertThat(column(profile, "even").nulls()).isCloseTo(10_000, withinPercentage(15));
    }

    @Test
    void seesThroughAStaleEstimateOfAHugeSize() throws SQLException {
        OpenSource opened = given("create table t (n integer)", "insert into t values (1), (2)");
        DatasetDefinition listed = opened.dataset("t");
        DatasetDefinition stale = DatasetDefinition.builder(listed.path(), listed.kind())
                .column(listed.columns().get(0))
                .estimatedRows(9_000_000_000L)
                .build();

        assertThat(opened.profiler(stale, ProfileOptions.DEFAULTS).orElseThrow().profile(column -> false))
                .isEqualTo(opened.profile("t"));
    }

    @Test
    void samplesValuesFromAllOverAndFindsThoseOfSparseColumns() throws SQLException {
        ValueSample sample = given("create table t as select i, case when i = 19999 then 'rare' else '' end as sparse,"
                        + " cast(null as text) as never, '" + "x".repeat(4100) + "' as essay from " + NUMBERS)
                .profiler("t")
                .sampleValues();

        assertThat(sample.values().get("i"))
                .hasSizeBetween(250, 500)
                .anyMatch(value -> Integer.parseInt(value) > 15_000);
        assertThat(sample.values()).containsEntry("sparse", List.of("rare")).containsEntry("never", List.of());
        assertThat(sample.values().get("essay")).containsExactly("x".repeat(4000));
        assertThat(sample.unchecked()).isEmpty();
    }

    @Test
    void profiles1600Columns() throws SQLException {
        String columns = IntStream.range(0, 1600)
                .mapToObj(i -> "c" + i + (i % 100 == 99 ? " integer" : " boolean"))
                .collect(Collectors.joining(", "));
        OpenSource opened = given("create table t (" + columns + ")", "insert into t (c1599) values (3), (5)");
        TableProfile profile = opened.profile("t");

        assertThat(profile.columns()).hasSize(1600);
        assertThat(column(profile, "c1599").mean()).isEqualByComparingTo("4");
        assertThat(opened.profiler("t").sampleValues().values().get("c1599")).containsExactly("3", "5");
    }

    @Test
    void aColumnThatFailsIsReportedWithoutItsValueAndSparesTheOthers() throws SQLException {
        OpenSource opened = given(
                "create table t (secret text)",
                "insert into t values ('planted')",
                "create view v as select 1 as good, " + failingExpression() + " as bad from t");
        TableProfile profile = opened.profile("v");

        assertThat(profile.columns()).extracting(ColumnProfile::name).containsExactly("good");
        assertThat(profile.failures()).containsOnlyKeys("bad");
        assertThat(profile.toString()).doesNotContain("planted");
        assertThat(opened.profiler("v").sampleValues().unchecked()).containsExactly("bad");
    }

    @Test
    void cancelsAQueryThatOutlastsTheBudgetAndGoesOn() throws SQLException {
        OpenSource opened = given(
                "create table t as select i from " + NUMBERS,
                "create view endless as select a.i from t a, t b, t c where cast(a.i + b.i + c.i as text) like '%x'");
        TableProfiler endless =
                opened.profiler("endless", ProfileOptions.DEFAULTS.withTableBudget(Duration.ofMillis(200)));

        assertThatThrownBy(() -> endless.profile(column -> false))
                .isInstanceOfSatisfying(
                        CairnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SOURCE_TIMEOUT))
                .hasMessageContaining("table_seconds")
                .hasNoCause();
        assertThat(opened.profile("t").rows()).isEqualTo(20_000);
    }

    @Test
    void theMarkerHoldsUntilARowChanges() throws Exception {
        OpenSource opened =
                given("create table t (n integer)", "insert into t values (1)", "create view v as select * from t");
        String marker = settledMarker(opened);

        assertThat(given().profiler("t").isUnchangedSince(marker)).isTrue();
        assertThat(given().profiler("t", ProfileOptions.DEFAULTS.withSampleRows(5))
                        .isUnchangedSince(marker))
                .isFalse();
        assertThat(given().profiler("v").changeMarker()).isEmpty();
        OpenSource changed = given("update t set n = 2");
        assertThat(changed.profiler("t").isUnchangedSince(marker)).isFalse();
        assertThat(settledMarker(changed)).isNotEqualTo(marker);
    }

    /** A file that was written a moment ago has no marker yet. */
    private static String settledMarker(OpenSource opened) throws InterruptedException {
        for (int i = 0; i < 200 && opened.profiler("t").changeMarker().isEmpty(); i++) {
            Thread.sleep(25);
        }
        return opened.profiler("t").changeMarker().orElseThrow();
    }
}
