package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.ErrorCode;
import io.cairn.pipelines.loads.Lookback;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of cursors, whatever the systems. */
class IncrementalTest {
    private final MemoryTable source =
            MemoryTable.of("id int64", "day date").holding("1|2031-02-01", "2|2031-02-02", "3|2031-02-03");
    private final MemoryTable sink = MemoryTable.of();
    private final TestPipeline pipeline = TestPipeline.of(source, sink).append().cursor("day");

    @Test
    void theFirstRunStartsAtTheIntervalAndLaterOnesAtTheSavedCursor() {
        pipeline.read(options -> options.intervalStart("2031-02-02"));

        assertThat(pipeline.run().cursor()).isEqualTo(new CursorRange("day", "2031-02-02", "2031-02-03"));
        assertThat(pipeline.plan().cursor()).isEqualTo(new CursorRange("day", "2031-02-03", null));
        assertThat(sink.lines("id")).containsExactly("2", "3");
    }

    @Test
    void aBackfillIsInclusiveAndLeavesTheCursorAlone() {
        pipeline.run(request -> request.from("2031-02-02T01:00:00+01:00").to("2031-02-03"));
        assertThat(sink.lines("id")).containsExactly("2", "3");

        assertThat(pipeline.plan().cursor().from()).isNull();
        assertThat(pipeline.run().rowsWritten()).isEqualTo(3);
    }

    @Test
    void aStartBeyondTheSavedCursorDoesNotMoveItPastUnreadRows() {
        pipeline.merge("id").run();
        source.adding("4|2031-02-04", "5|2031-02-05");
        pipeline.run(request -> request.from("2031-02-05"));
        pipeline.run();

        assertThat(sink.lines("id")).containsExactlyInAnyOrder("1", "2", "3", "4", "5");
    }

    @Test
    void aBadIntervalOrCursorIsRefused() {
        TestPipeline.of(source, sink)
                .read(options -> options.intervalEnd("2031-02-01"))
                .fails(ErrorCode.INVALID_ARGUMENT)
                .hasMessageContaining("incremental_key");
        TestPipeline.of(source, sink)
                .cursor("id")
                .read(options -> options.intervalStart("2031-02-01"))
                .fails(ErrorCode.INVALID_ARGUMENT)
                .hasMessageContaining("interval_start is not a number");
        TestPipeline.of(source, sink)
                .merge("id")
                .cursor("id")
                .read(options -> options.lookback(Lookback.parse("1h")))
                .fails(ErrorCode.INVALID_ARGUMENT);
        pipeline.read(options -> options.intervalStart("2031-02-02").intervalEnd("2031-02-01"))
                .fails(ErrorCode.INVALID_ARGUMENT);
        TestPipeline.of(source.holding("1|infinity"), sink).cursor("day").fails(ErrorCode.INVALID_VALUE);
    }

    @Test
    void aChangedTableOrCursorIsHeldUntilAFullRefresh() {
        pipeline.run();
        TestPipeline moved = TestPipeline.of(
                        MemoryTable.of("id int64", "day date").holding("9|2031-01-01"), sink)
                .append()
                .cursor("day");

        assertThat(moved.plan().hold().reason()).isEqualTo(Hold.Reason.TABLE_CHANGED);
        assertThat(pipeline.cursor("id").plan().hold().reason()).isEqualTo(Hold.Reason.CURSOR_CHANGED);
        assertThatThrownBy(() -> moved.run(request -> request.force(true))).isInstanceOf(LoadHeldException.class);
        moved.run(request -> request.fullRefresh(true));
        assertThat(moved.run().outcome()).isEqualTo(Receipt.Outcome.UNCHANGED);
        assertThat(sink.lines("id")).containsExactly("9");
    }

    @Test
    void tiesAreKnownByKeyElseByTheColumnsThatTheyHadThen() {
        pipeline.run();
        source.reshape("id decimal(21,2)", "day date", "note string")
                .holding("3|2031-02-03|same row", "4|2031-02-03|new");
        assertThat(pipeline.run().rowsWritten()).isEqualTo(1);

        TestPipeline keyed = TestPipeline.of(source, MemoryTable.of())
                .append()
                .cursor("day")
                .read(options -> options.primaryKey(List.of("id")));
        keyed.run();
        source.holding("3|2031-02-03|edited");
        assertThat(keyed.run().rowsWritten()).isZero();
    }

    @Test
    void tiesAreStillKnownOnceADateHasGainedATime() {
        pipeline.run();
        source.reshape("id int64", "day timestamp").holding("3|2031-02-03 00:00:00", "4|2031-02-03 06:00:00");
        pipeline.run();

        assertThat(sink.lines("id")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aCursorThatTurnsToTextKeepsItsOrder() {
        source.holding("9|2031-02-01");
        pipeline.cursor("id").run();
        source.reshape("id string", "day date").holding("9|2031-02-01", "10|2031-02-02");
        pipeline.run();

        assertThat(sink.lines("id")).containsExactly("9", "10");
        source.adding("none|2031-02-03");
        pipeline.fails(ErrorCode.INVALID_VALUE).hasMessageContaining("Row 3");
    }

    @Test
    void aCursorThatWasTextIsHeldUntilAHintSaysSo() {
        source.reshape("id string", "day date").holding("0999|2031-02-01");
        pipeline.cursor("id").run();
        source.reshape("id int64", "day date").holding("1000|2031-02-02");

        assertThat(pipeline.plan().hold().reason()).isEqualTo(Hold.Reason.CURSOR_CHANGED);
        assertThat(pipeline.hint("id", "text").run().rowsWritten()).isEqualTo(1);
    }

    @Test
    void aMergeWhoseKeyIsMaskedAnotherWayIsHeldUntilAFullRefresh() {
        source.reshape("id string", "day date").holding("a|2031-02-01");
        pipeline.merge("id").run();

        for (String mask : List.of("hmac:plum", "hmac:pear", "hash")) {
            assertThatThrownBy(pipeline.mask("id", mask)::run).hasMessageContaining("mask of the key column 'id'");
            pipeline.run(request -> request.fullRefresh(true));
        }
        pipeline.mask("id", "sha256").run();
        assertThat(sink.rows()).hasSize(1);
    }

    @Test
    void aMergesStateStaysSmallHoweverManyRowsTie() {
        source.holding(
                IntStream.range(0, 50_000).mapToObj(id -> id + "|2031-02-05").toArray(String[]::new));
        pipeline.merge("id");
        List<Receipt> receipts = Stream.generate(pipeline::run).limit(3).toList();

        assertThat(sink.rows()).hasSize(50_000);
        assertThat(sink.commits.get("test").attachment()).isEmpty();
        assertThat(sink.commits.get("test").state().document()).hasSizeLessThan(500);
        assertThat(receipts.get(2).warnings()).anyMatch(warning -> warning.contains("has not grown"));
    }

    @Test
    void aLimitedMergeGetsPastItsTies() {
        source.adding("4|2031-02-01", "5|2031-02-01");
        pipeline.merge("id").read(options -> options.pageSize(1).pageLimit(2L));

        assertThat(Stream.generate(pipeline::run)
                        .limit(2)
                        .map(receipt -> sink.rows().size()))
                .containsExactly(2, 5);
    }

    @Test
    void aShrinkCanBeSeenBeforeTheRun() {
        TestPipeline replace = TestPipeline.of(source, sink).write(options -> options.withMaxShrinkPercent(50.0));
        replace.run();
        source.holding("1|2031-02-01");
        try (Load load = replace.open()) {
            assertThat(load.checkShrink()).map(Hold::reason).contains(Hold.Reason.SHRINK);
        }
    }

    @Test
    void unboundedDecimalsRankAsNumbers() {
        List<String> ascending =
                List.of("-1e40", "-10", "-9.51", "-9.5", "-0.001", "0", "0.001", "9.5", "9.51", "10", "1e40");

        assertThat(ascending.stream().map(BigDecimal::new).map(Cursor::sortable).toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void placeholdersAreBoundOnlyWhereTheyAreCode() {
        assertThat(QueryText.bind(
                        "a::interval_end, ':interval_end', $x$ :interval_end $x$ /* :interval_end */ :interval_started, :interval_start -- it's\n:interval_end",
                        "$1",
                        "E"))
                .isEqualTo(
                        "a::interval_end, ':interval_end', $x$ :interval_end $x$ /* :interval_end */ :interval_started, $1 -- it's\nE");
    }
}
