package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.LogicalType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryProfilerTest {
    private static final DatasetDefinition BUOYS = DatasetDefinition.builder(List.of("buoys"), DatasetKind.TABLE)
            .column(ColumnDefinition.of("depth", "int", LogicalType.parse("int32")))
            .build();

    /** A table of 1, 2 and 9, whose statistics still count the 9 that was deleted. */
    private record Lakehouse(String snapshot) implements SummarizedContents {
        @Override
        public Optional<String> version() {
            return Optional.of(snapshot);
        }

        @Override
        public Summary summary(Duration limit) {
            return new Summary(3, false, Map.of("depth", new ColumnSummary(0L, null, "1", "9")));
        }

        @Override
        public void sample(int count, Duration limit, Consumer<List<String>> rows) {
            Stream.of("1", "2").map(List::of).forEach(rows);
        }
    }

    private static TableProfiler profiler(String snapshot) {
        return new SummaryProfiler(new Lakehouse(snapshot), BUOYS, ProfileOptions.DEFAULTS);
    }

    @Test
    void labelsInexactStatisticsAndGuardsSensitiveColumns() {
        TableProfile profile = profiler("a").profile(column -> false);

        assertThat(profile).extracting("rowsExact", "estimated").containsExactly(false, true);
        assertThat(profile.columns()).containsExactly(ColumnProfile.of("depth", 0L, null, "1", "9"));
        assertThat(profiler("a").profile(column -> true).columns())
                .extracting(ColumnProfile::max)
                .containsOnlyNulls();
        assertThat(profiler("a").sampleValues().values()).containsEntry("depth", List.of("1", "2"));
    }

    @Test
    void theMarkerFollowsTheSourcesVersion() {
        String marker = profiler("a").changeMarker().orElseThrow();

        assertThat(profiler("a").isUnchangedSince(marker)).isTrue();
        assertThat(profiler("b").isUnchangedSince(marker)).isFalse();
    }
}
