package io.cairn.pipelines.format;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, instants, and quantities as Kubernetes writes them. Each parser throws {@link CairnException}. */
public final class Units {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,9})\\s*(w|d|h|m|s)[a-z]*\\s*");
    private static final Map<String, Long> SECONDS =
            Map.of("s", 1L, "m", 60L, "h", 3_600L, "d", 86_400L, "w", 604_800L);
    private static final Pattern MEMORY = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)(?:([kKMGT])(i?))?");

    private Units() {}

    /** As {@code 90}, {@code 90s}, {@code 1h30m}, {@code 2 days} or {@code PT15M}. */
    public static Duration duration(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\d+$", "$0s");
        long seconds = 0;
        if (SPAN.matcher(plain).replaceAll("").isEmpty() && !plain.matches(".*\\d\\s*(ms|mil|mo).*")) {
            seconds = SPAN.matcher(plain)
                    .results()
                    .mapToLong(span -> Long.parseLong(span.group(1)) * requireNonNull(SECONDS.get(span.group(2))))
                    .sum();
        } else if (plain.matches("p(?=.)(\\d{1,9}d)?(t(?=.)(\\d{1,9}h)?(\\d{1,9}m)?(\\d{1,9}s)?)?")) {
            seconds = Duration.parse(plain).toSeconds();
        }
        if (seconds == 0) {
            throw Shapes.invalid("'" + text + "' is not a length of time. Write it as 90s, 15m, 2h or 7d.");
        }
        return Duration.ofSeconds(seconds);
    }

    /** An ISO date or date and time, in UTC unless it has an offset. */
    public static Instant instant(String text) {
        String iso = text.strip().replaceFirst(" ", "T").replace(" ", "");
        try {
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    iso.contains("T") ? iso : iso + "T00:00", OffsetDateTime::from, LocalDateTime::from);
            return parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(parsed);
        } catch (DateTimeException e) {
            throw Shapes.invalid(
                    "'" + text + "' is not a date or a time. Write it as 2031-02-04 or 2031-02-04T06:00:00Z.");
        }
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            throw Shapes.invalid("'" + text + "' is not a time zone. "
                    + Nearest.of(text, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                            .map(zone -> "Did you mean '" + zone + "'?")
                            .orElse("Write it as Europe/Lisbon or UTC."));
        }
    }

    /** Rounded up to whole cores. */
    public static int cores(String text) {
        if (!text.matches("\\d{1,6}m|\\d{1,4}(\\.\\d+)?")) {
            throw Shapes.invalid("'" + text + "' is not an amount of CPU. Write it as 2, 0.5 or 500m.");
        }
        return (int) Math.max(1, Math.ceil(Double.parseDouble(text.replace("m", "e-3"))));
    }

    public static long bytes(String text) {
        Matcher memory = MEMORY.matcher(text);
        if (!memory.matches()) {
            throw Shapes.invalid("'" + text + "' is not an amount of memory. Write it as 512Mi or 2Gi.");
        }
        int power =
                memory.group(2) == null ? 0 : 1 + "KMGT".indexOf(memory.group(2).toUpperCase(Locale.ROOT));
        return (long)
                (Double.parseDouble(memory.group(1)) * Math.pow("i".equals(memory.group(3)) ? 1024 : 1000, power));
    }
}
