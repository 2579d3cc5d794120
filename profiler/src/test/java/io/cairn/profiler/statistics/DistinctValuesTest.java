package io.cairn.profiler.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctValuesTest {
    @ParameterizedTest
    @CsvSource({"10, 1, 0", "20000, 1, 10", "300000, 1, 30", "20000, 2, 30", "300000, 2, 30"})
    void estimatesEvenAndSkewedColumnsFromOneRowInTwenty(int range, int skew, int percentOff) {
        Random random = new Random(3);
        Set<Integer> all = new HashSet<>();
        Map<Integer, Long> sampled = new HashMap<>();
        for (int row = 0; row < 400_000; row++) {
            int value = (int) (range * Math.pow(random.nextDouble(), skew));
            all.add(value);
            if (random.nextInt(20) == 0) {
                sampled.merge(value, 1L, Long::sum);
            }
        }
        Map<Long, Long> frequencies =
                sampled.values().stream().collect(Collectors.groupingBy(times -> times, Collectors.counting()));

        assertThat(DistinctValues.estimate(frequencies, 0.05)).isCloseTo(all.size(), withinPercentage(percentOff));
    }
}
