package io.cairn.pipelines.schedules;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instants at which some crons fire in a zone. A time that daylight saving skips fires once, as the clocks change,
 * and a repeated one fires the first time. A cron that fires every hour keeps its rhythm through the repeated hour.
 */
public record Timetable(
        List<String> crons, ZoneId zone, @Nullable Instant endOn) {
    /** The first firing that is later than the instant. */
    public Optional<Instant> after(Instant instant) {
        return crons.stream()
                .flatMap(cron -> after(Cron.parse(cron), instant).stream())
                .min(Comparator.naturalOrder())
                .filter(firing -> endOn == null || !firing.isAfter(endOn));
    }

    public List<Instant> next(Instant instant, int count) {
        return Stream.iterate(after(instant), Optional::isPresent, firing -> firing.flatMap(this::after))
                .limit(count)
                .map(Optional::orElseThrow)
                .toList();
    }

    private Optional<Instant> after(Cron cron, Instant instant) {
        Optional<LocalDateTime> time = cron.after(LocalDateTime.ofInstant(instant, zone));
        while (time.isPresent() && !firstOccurrence(time.get()).isAfter(instant)) {
            time = cron.after(time.get());
        }
        return Stream.concat(time.map(this::firstOccurrence).stream(), inRepeatedHour(cron, instant).stream())
                .min(Comparator.naturalOrder());
    }

    private Instant firstOccurrence(LocalDateTime time) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        return change != null && change.isGap()
                ? change.getInstant()
                : time.atZone(zone).toInstant();
    }

    private Optional<Instant> inRepeatedHour(Cron cron, Instant instant) {
        ZoneOffsetTransition change = zone.getRules().nextTransition(instant.minus(Duration.ofHours(3)));
        if (!cron.firesEveryHour() || change == null || !change.isOverlap()) {
            return Optional.empty();
        }
        Instant from =
                instant.isBefore(change.getInstant()) ? change.getInstant().minusSeconds(1) : instant;
        return cron.after(LocalDateTime.ofInstant(from, change.getOffsetAfter()))
                .filter(time -> time.isBefore(change.getDateTimeBefore()))
                .map(time -> time.toInstant(change.getOffsetAfter()));
    }
}
