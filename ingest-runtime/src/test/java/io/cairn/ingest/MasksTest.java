package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.loads.MaskRule;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MasksTest {
    private static List<String> masked(String type, String rule, String... values) {
        MemoryTable sink = MemoryTable.of();
        TestPipeline.of(MemoryTable.of("cell " + type).holding(values), sink)
                .mask("cell", rule)
                .read(options -> options.pageSize(2))
                .run();
        return sink.lines();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            string        | hash         | abc                  | ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
            binary        | SHA256       | YWJj                 | ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
            string        | md5          | abc                  | 900150983cd24fb0d6963f7d28e17f72
            string        | hmac:Jefe    | what do ya want for nothing? | 5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843
            int32         | redact       | 7                    | REDACTED
            string(1)     | fixed        | a                    | MASKED
            string        | fixed:n/a: x | a                    | n/a: x
            string        | stars        | 🐢é                  | **
            string        | partial      | 🐢bcde               | 🐢b*de
            string        | partial:3    | abcdef               | ******
            string        | first_letter | Maria                | M****
            string        | email        | maria@x.org          | m***a@x.org
            string        | email        | al@x.org             | **@x.org
            string        | email        | nobody               | no**dy
            string        | phone        | (415) 555-0134       | 415-***-****
            string        | phone        | 555-0134             | *******
            string        | credit_card  | 4111-1111-1111-1234  | ************1234
            string        | credit_card  | 41111111123          | ***********
            string        | ssn          | 078-05-1120          | ***-**-1120
            string        | ssn          | 78051120             | ********
            int8          | round        | 125                  | 120
            int8          | round        | 126                  | 130
            decimal(3,1)  | round:100    | 99.9                 | 100.0
            float64       | round:0.5    | 1.3                  | 1.5
            string        | round        | 35                   | 40
            int32         | range        | 730                  | 700-800
            decimal(4,1)  | range:10     | -0.5                 | -10-0
            timestamp_tz  | year_only    | 2031-12-31T23:30-01  | 2032
            string        | month_year   | 2031-02-04           | 2031-02
            """)
    void givesItsStatedResultAndLeavesNullAlone(String type, String rule, String value, String expected) {
        assertThat(masked(type, rule, value, "null")).containsExactly(expected, "null");
    }

    @Test
    void pseudonymsAreStableWithinARunOnly() {
        String[] values =
                IntStream.range(0, 3_000).mapToObj(index -> "v" + index % 1_500).toArray(String[]::new);
        List<String> ids = masked("string", "uuid", "a", "b", "a");

        assertThat(masked("string", "sequential", values))
                .isEqualTo(IntStream.range(0, 3_000)
                        .mapToObj(index -> "" + (index % 1_500 + 1))
                        .toList());
        assertThat(ids.get(0)).isEqualTo(ids.get(2)).isNotEqualTo(ids.get(1)).isNotIn(masked("string", "uuid", "a"));
        assertThat(java.util.UUID.fromString(ids.get(0)).version()).isEqualTo(4);
    }

    @Test
    void randomMasksVaryWithinTheirBounds() {
        assertThat(varied("string", "random", "secret")).allMatch(text -> text.length() == 6);
        assertThat(varied("int8", "random", "-127"))
                .extracting(Long::valueOf)
                .allMatch(number -> number <= -100 && number >= -999);
        assertThat(varied("decimal(5,2)", "noise", "999.00"))
                .extracting(Double::valueOf)
                .allMatch(number -> Math.abs(number - 999) <= 99.9);
        assertThat(varied("float32", "noise:0.5", "2"))
                .extracting(Double::valueOf)
                .allMatch(number -> number >= 1 && number <= 3);
        assertThat(varied("date", "date_shift:1", "2031-02-04")).containsOnly("2031-02-03", "2031-02-04", "2031-02-05");
        assertThat(varied("timestamp", "date_shift", "2031-02-04 06:00")).allMatch(text -> text.endsWith(" 06:00:00"));
    }

    private static List<String> varied(String type, String rule, String value) {
        List<String> results =
                masked(type, rule, Collections.nCopies(200, value).toArray(String[]::new));
        assertThat(Set.copyOf(results)).hasSizeGreaterThan(2);
        return results;
    }

    @Test
    void nothingPassesUnmaskedByMistake() {
        MemoryTable source =
                MemoryTable.of("id int64", "Born On string", "flag boolean").holding("1|private|true");
        MemoryTable sink = MemoryTable.of();

        TestPipeline.of(source, sink)
                .mask("brn", "redact")
                .fails(ErrorCode.INVALID_ARGUMENT)
                .hasMessageContaining("'brn'")
                .hasMessageContaining("Born On");
        TestPipeline.of(source, sink)
                .read(options -> options.excludedColumns(List.of("brn")))
                .fails(ErrorCode.INVALID_ARGUMENT);
        TestPipeline.of(source, sink)
                .mask("born_on", "year_only")
                .fails(ErrorCode.INVALID_VALUE)
                .hasMessageContaining("Row 1, column 'Born On'")
                .hasMessageNotContaining("private");
        TestPipeline.of(source, sink).mask("flag", "round").fails(ErrorCode.INVALID_ARGUMENT);
        TestPipeline.of(source, sink)
                .merge("id")
                .mask("id", "sequential")
                .fails(ErrorCode.INVALID_ARGUMENT)
                .hasMessageContaining("merge key");
        assertThat(sink.columns()).isEmpty();
    }

    @Test
    void aMaskedCursorWorksUnmaskedAndIsNeverShown() {
        MemoryTable source = MemoryTable.of("id int64", "born date", "note string")
                .holding("1|2031-02-05|newer", "1|2031-02-04|older");
        MemoryTable sink = MemoryTable.of();
        TestPipeline pipeline = TestPipeline.of(source, sink)
                .merge("id")
                .cursor("born")
                .mask("born", "year_only")
                .mask("id", "hmac:the-key");
        Receipt receipt = pipeline.run();
        source.holding("1|2031-02-03|oldest");
        pipeline.run();

        assertThat(sink.lines("born", "note")).containsExactly("2031|newer");
        assertThat(receipt.masks()).containsEntry("id", "hmac");
        assertThat(receipt + " " + pipeline.plan()).doesNotContain("2031-02", "the-key");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hashed",
                "hmac",
                "hmac:",
                "hmac private",
                "partial:-1",
                "round:0",
                "redact:private",
                "date_shift:1.5"
            })
    void aBadRuleIsRefusedWithoutItsParameter(String rule) {
        assertThatThrownBy(() -> MaskRule.parse(rule))
                .isInstanceOf(CairnException.class)
                .hasMessageNotContaining("private");
    }
}
