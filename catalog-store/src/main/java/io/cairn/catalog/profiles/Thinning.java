package io.cairn.catalog.profiles;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Chooses the profiles to drop: the older they are, the fewer are kept. */
final class Thinning {
    /** Up to an age, the last profile of each period is kept. */
    private record Band(Duration age, Duration period) {}

    private static final Duration ALL_KEPT = Duration.ofDays(1);
    private static final List<Band> BANDS = List.of(
            new Band(Duration.ofDays(31), Duration.ofDays(1)), new Band(Duration.ofDays(366), Duration.ofDays(7)));
    private static final Duration LONGEST_PERIOD = Duration.ofDays(28);

    private record Period(Duration length, long number) {}

    private Thinning() {}

    /** Takes the times of one dataset's profiles by id, and gives the ids to drop. */
    static List<Long> surplus(Map<Long, Instant> times, Instant now) {
        Set<Period> filled = new HashSet<>();
        List<Long> surplus = new ArrayList<>();
        new TreeMap<>(times).descendingMap().forEach((id, time) -> {
            Duration age = Duration.between(time, now);
            Duration length = BANDS.stream()
                    .filter(band -> age.compareTo(band.age()) <= 0)
                    .map(Band::period)
                    .findFirst()
                    .orElse(LONGEST_PERIOD);
            if (age.compareTo(ALL_KEPT) > 0
                    && !filled.add(new Period(length, time.toEpochMilli() / length.toMillis()))) {
                surplus.add(id);
            }
        });
        return surplus;
    }
}
