package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SqlCasesTest {
    private static final SqlAnalyzer SHARED = SqlAnalyzer.create();

    static List<SqlCase> cases() {
        return SqlCase.all();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedLineageFreshAndFromTheCache(SqlCase sqlCase) {
        assertThat(sqlCase.expected()).isNotEmpty();
        for (SqlAnalyzer analyzer : List.of(SqlAnalyzer.withCacheSize(0), SHARED, SHARED)) {
            assertThat(Rendering.of(sqlCase.analyze(analyzer, sqlCase.sql())))
                    .containsExactlyElementsOf(sqlCase.expected());
        }
    }
}
