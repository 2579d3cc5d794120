package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.sqlite.SqliteConnector;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteProfilerTest extends FileProfilerContract {
    SqliteProfilerTest() {
        super(new SqliteConnector());
    }

    @Override
    String failingExpression() {
        return "json_extract('{}', secret)";
    }

    @Test
    void measuresTheNumbersAmongMixedTypes() throws SQLException {
        TableProfile profile = given("create table t (n integer, d datetime, b blob, untyped)", """
                        insert into t values (1, '2031-02-04 06:00', x'00ff', 1), (2.5, 1927951200, 'é', 'a' || char(0)),
                          (9e999, 'soon', 7, x'ff'), ('n/a' || hex(zeroblob(900)), null, null, 1.5),
                          (-9223372036854775808, null, null, null), (9223372036854775807, null, null, null)""")
                .profile("t");

        assertThat(profile.failures()).isEmpty();
        assertThat(column(profile, "n"))
                .extracting("distinct", "unmeasured", "min")
                .containsExactly(6L, 2L, "-9223372036854775808");
        assertThat(column(profile, "n").max()).hasSize(256);
        assertThat(column(profile, "d").unmeasured()).isEqualTo(2);
        assertThat(column(profile, "b").lengths().max()).isEqualTo(2);
        assertThat(profile.toString()).doesNotContain("\0");
    }
}
