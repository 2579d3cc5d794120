package io.cairn.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.CairnException;
import io.cairn.pipelines.schedules.Cron;
import io.cairn.pipelines.schedules.Timetable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 6 * * 0        | UTC              | 2031-02-01T00:00:00Z | 02-02T06:00 02-09T06:00
            0 6 * * 7        | UTC              | 2031-02-01T00:00:00Z | 02-02T06:00 02-09T06:00
            0 6 * * 1        | UTC              | 2031-02-01T00:00:00Z | 02-03T06:00 02-10T06:00
            0 0 6 ? * 1      | UTC              | 2031-02-01T00:00:00Z | 02-02T06:00 02-09T06:00
            0 6 * * sat-sun  | UTC              | 2031-02-01T00:00:00Z | 02-01T06:00 02-02T06:00 02-08T06:00
            0 0 13 * 5       | UTC              | 2031-02-01T00:00:00Z | 02-07T00:00 02-13T00:00 02-14T00:00
            0 0 */2 * 5      | UTC              | 2031-02-01T00:00:00Z | 02-07T00:00 02-21T00:00
            0 0 12 ? * 6#1   | UTC              | 2031-02-01T00:00:00Z | 02-07T12:00 03-07T12:00
            0 0 12 L * ?     | UTC              | 2031-02-01T00:00:00Z | 02-28T12:00 03-31T12:00
            @daily           | Asia/Kolkata     | 2031-02-01T00:00:00Z | 02-01T18:30
            30 2 * * *       | America/New_York | 2031-03-08T00:00:00Z | 03-08T07:30 03-09T07:00 03-10T06:30
            */20 2 * * *     | America/New_York | 2031-03-09T00:00:00Z | 03-09T07:00 03-10T06:00
            30 1 * * *       | America/New_York | 2031-11-02T00:00:00Z | 11-02T05:30 11-03T06:30
            30 1 * * *       | America/New_York | 2031-11-02T06:10:00Z | 11-03T06:30
            30 * * * *       | America/New_York | 2031-11-02T05:00:00Z | 11-02T05:30 11-02T06:30 11-02T07:30
            """)
    void fires(String cron, ZoneId zone, Instant from, String expected) {
        List<String> times = List.of(expected.split(" ", -1));

        assertThat(new Timetable(List.of(cron), zone, null).next(from, times.size()))
                .containsExactlyElementsOf(times.stream()
                        .map(time -> Instant.parse("2031-" + time + ":00Z"))
                        .toList());
    }

    @Test
    void cronsThatCoincideFireOnceAndEndOnStopsThem() {
        Instant start = Instant.parse("2031-02-01T00:00:00Z");

        assertThat(new Timetable(List.of("0 * * * *", "*/30 * * * *"), ZoneOffset.UTC, start.plusSeconds(3_600))
                        .next(start, 9))
                .containsExactly(start.plusSeconds(1_800), start.plusSeconds(3_600));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * *       | 4 fields
            61 * * * *    | minute must be from 0 to 59
            0 0 * * 8     | weekday must be from 0 to 7
            */0 * * * *   | not a number
            0 0 30 2 *    | no date fits
            0 0 12 * * 1  | needs ? in exactly one
            0 0 12 ? * 0  | Day-of-Week
            """)
    void refuses(String cron, String cause) {
        assertThatThrownBy(() -> Cron.parse(cron))
                .isInstanceOf(CairnException.class)
                .hasMessageContaining(cause);
    }
}
