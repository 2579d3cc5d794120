package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.load.Column;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType.Kind;
import io.cairn.pipelines.loads.MaskRule;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names, hints and nesting, whatever the systems. */
class ColumnsTest {
    private final MemoryTable sink = MemoryTable.of();

    @Test
    void namesAreSnakeCasedUnlessTwoWouldMeet() {
        TestPipeline.of(
                        MemoryTable.of(
                                "CustomerID int32",
                                "HTTPStatus int32",
                                " Net Pay (€) int32",
                                "2nd int32",
                                "Größe int32",
                                "a__b int32"),
                        sink)
                .run();

        assertThat(Column.names(sink.columns()))
                .containsExactly("customer_id", "http_status", "net_pay", "_2nd", "größe", "a__b");
        TestPipeline.of(MemoryTable.of("net-pay int32", "net pay int32"), sink)
                .fails(ErrorCode.INVALID_NAME)
                .hasMessageContaining("'net-pay' and 'net pay'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int32     | text         | 7                    | 7
            string    | bigint       | 7.0                  | 7
            int32     | bool         | 1                    | true
            float64   | timestamp    | 86400.5              | 1970-01-02 00:00:00.5+00:00
            timestamp | timestamp    | 2031-02-04 06:00     | 2031-02-04 06:00:00
            timestamp | date         | 2031-02-04 06:00     | 2031-02-04
            timestamp | time         | 2031-02-04 06:00     | 06:00:00
            string    | decimal      | 1e-20                | 0.00000000000000000001
            float64   | decimal(4,2) | 0.1                  | 0.10
            decimal   | double       | 0.12345678901234567890123 | 0.12345678901234568
            string    | binary       | YWJj                 | YWJj
            string    | json         | {"a": 1}             | {"a": 1}
            string    | bigint       | 7.5                  |
            string    | decimal(4,2) | 0.125                |
            string    | timestamp    | 04/02/2031           |
            int64     | timestamp    | 1927951200000        |
            string    | date         | 2031-02-30           |
            string    | json         | {"a": 1} x           |
            string    | double       | 1e400                |
            """)
    void aHintConvertsOrNamesTheCell(String type, String hint, String value, String expected) {
        TestPipeline pipeline = TestPipeline.of(MemoryTable.of("cell " + type).holding(value), sink)
                .hint("cell", hint);
        if (expected == null) {
            pipeline.fails(ErrorCode.INVALID_VALUE)
                    .hasMessageStartingWith("Row 1, column 'cell'")
                    .hasMessageNotContaining(value);
        } else {
            pipeline.run();
            assertThat(sink.lines()).containsExactly(expected);
        }
    }

    @Test
    void anExistingTextColumnGetsUntypedTextAsWritten() {
        MemoryTable existing = MemoryTable.of("code string", "count int32");
        TestPipeline.of(MemoryTable.of("code float64", "count int32").untyped().holding("1.50|+7"), existing)
                .run();

        assertThat(existing.lines()).containsExactly("1.50|7");
    }

    @Test
    void aColumnOfNumbersNeverBecomesText() {
        MemoryTable existing = MemoryTable.of("count int32");

        TestPipeline.of(MemoryTable.of("count string").holding("7", "many"), existing)
                .fails(ErrorCode.INVALID_VALUE)
                .hasMessageStartingWith("Row 2, column 'count'");
    }

    private static MemoryTable orders() {
        return MemoryTable.of("id int64", "buyer json", "items json")
                .holding(
                        "1|{\"mail\":\"ann@x.org\",\"home\":{\"zip\":\"007\"},\"odd\":1}|[{\"kg\":8,\"tags\":[\"a\",\"b\"]},{\"kg\":8.25}]",
                        "2|{\"odd\":[1.10]}|null");
    }

    @Test
    void levelZeroKeepsJsonAndDeeperValuesStayJson() {
        MemoryTable whole = MemoryTable.of();
        TestPipeline.of(orders(), whole).run();
        TestPipeline.of(orders(), sink).read(options -> options.maxNesting(1)).run();

        assertThat(whole.lines()).isEqualTo(orders().lines());
        assertThat(sink.lines("buyer__mail", "buyer__home", "buyer__odd"))
                .containsExactly("ann@x.org|{\"zip\":\"007\"}|1", "null|null|[1.10]");
        assertThat(sink.child("__items").lines("_position", "kg", "tags"))
                .containsExactly("0|8.0|[\"a\",\"b\"]", "1|8.25|null");
        assertThat(sink.child("__items").lines("_parent_cairn_row_id"))
                .containsOnly(sink.lines("_cairn_row_id").get(0));
    }

    @Test
    void nestedFieldsCanBeSampledMaskedAndExcluded() {
        TestPipeline pipeline = TestPipeline.of(orders(), sink)
                .merge("id")
                .mask("buyer__mail", "email")
                .read(options -> options.maxNesting(2).excludedColumns(List.of("buyer__home")));
        try (Load load = pipeline.open()) {
            assertThat(load.sample(10)).containsEntry(Column.text("items__tags__value"), List.of("a", "b"));
            load.protect(Map.of("items__tags__value", MaskRule.parse("stars")), List.of("items__kg"));

            assertThat(load.plan().flows())
                    .extracting(
                            flow -> flow.sourceColumn() + ">" + flow.column().name())
                    .containsExactly("id>id", "buyer>buyer__mail", "buyer>buyer__odd", "items>value");
            load.run();
        }
        assertThat(sink.lines("buyer__mail")).containsExactly("a*n@x.org", "null");
        assertThat(sink.child("__items__tags").lines("_parent_id", "_position", "_position_2", "value"))
                .containsExactly("1|0|0|*", "1|0|1|*");
    }

    @Test
    void onlyTheWinningRowOfAMergeLeavesChildren() {
        TestPipeline.of(
                        MemoryTable.of("id int64", "tags list<date>")
                                .holding("1|[\"2031-02-04\"]", "1|[\"2031-02-05\",null]"),
                        sink)
                .merge("id")
                .read(options -> options.maxNesting(1))
                .run();

        assertThat(sink.child("__tags").lines()).containsExactly("1|0|2031-02-05", "1|1|null");
        assertThat(sink.child("__tags").columns().get(2).type().kind()).isEqualTo(Kind.DATE);
    }

    @Test
    void aNestedFieldOfFractionsAndLargeWholeNumbersIsADecimal() {
        TestPipeline.of(MemoryTable.of("o json").holding("{\"n\":12345678901234567}", "{\"n\":1.5}"), sink)
                .read(options -> options.maxNesting(1))
                .run();

        assertThat(sink.lines("o__n")).containsExactly("12345678901234567", "1.5");
    }

    @Test
    void aKeyThatChildrenReferToTakesOnlyAHash() {
        TestPipeline.of(orders(), sink)
                .mask("id", "redact")
                .read(options -> options.maxNesting(1).primaryKey(List.of("id")))
                .fails(ErrorCode.INVALID_ARGUMENT)
                .hasMessageContaining("Child tables refer to the key 'id'");
    }

    @Test
    void aFieldThatAppearsAfterThePlanIsNotLost() {
        MemoryTable source = orders();
        try (Load load = TestPipeline.of(source, sink)
                .read(options -> options.maxNesting(1))
                .open()) {
            load.plan();
            source.adding("3|{\"fresh\":1}|null");

            assertThatThrownBy(load::run).hasMessageStartingWith("Row 3, column 'buyer'");
        }
    }

    @Test
    void aMaskOnANestedFieldOutlastsAnEmptySource() {
        MemoryTable source = orders();
        TestPipeline pipeline =
                TestPipeline.of(source, sink).mask("buyer__mail", "redact").read(options -> options.maxNesting(1));
        pipeline.run();
        source.holding();
        pipeline.run();

        assertThat(sink.rows()).isEmpty();
        assertThat(sink.child("__items").rows()).isEmpty();
        assertThat(Column.names(sink.columns())).doesNotContain("buyer", "items");
    }

    @Test
    void aSourceWithNoColumnsEmptiesATargetAndMakesNone() {
        assertThat(TestPipeline.of(MemoryTable.of(), sink)
                        .merge("id")
                        .cursor("id")
                        .run()
                        .outcome())
                .isEqualTo(Receipt.Outcome.UNCHANGED);
        TestPipeline.of(orders(), sink).run();
        TestPipeline.of(MemoryTable.of(), sink).mask("buyer", "redact").run();

        assertThat(sink.rows()).isEmpty();
    }
}
