package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.duckdb.DuckDbConnector;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DuckDbProfilerTest extends FileProfilerContract {
    DuckDbProfilerTest() {
        super(new DuckDbConnector());
    }

    @Override
    String failingExpression() {
        return "cast(secret as integer)";
    }

    @Test
    void profilesEveryBuiltInTypeAtItsExtremes() throws SQLException {
        OpenSource opened = given("create table t as select * from test_all_types()");
        TableProfile profile = opened.profile("t");

        assertThat(profile.failures()).isEmpty();
        assertThat(profile.columns()).hasSameSizeAs(opened.dataset("t").columns());
        assertThat(column(profile, "hugeint").max()).isEqualTo("170141183460469231731687303715884105727");
        assertThat(column(profile, "double").unmeasured()).isEqualTo(2);
        assertThat(opened.profiler("t").sampleValues().unchecked()).isEmpty();
    }

    @Test
    void samplesNestedValuesAsJson() throws SQLException {
        ValueSample sample = given("create table t as select {'to': ['a@example.org']} as letter")
                .profiler("t")
                .sampleValues();

        assertThat(sample.values().get("letter")).containsExactly("{\"to\":[\"a@example.org\"]}");
    }
}
