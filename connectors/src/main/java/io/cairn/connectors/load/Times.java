package io.cairn.connectors.load;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as the numbers in vectors and as text, infinities included. */
public final class Times {
    public static final int INFINITE_DAYS = Integer.MAX_VALUE;
    public static final long INFINITE_MICROS = Long.MAX_VALUE;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final Pattern DATE_TIME = Pattern.compile(
            "([+-]?\\d{4,9})-(\\d\\d)-(\\d\\d)(?:[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?([Zz]|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?)?");

    private Times() {}

    public static LocalDate date(int days) {
        if (Math.abs(days) == INFINITE_DAYS) {
            return days > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        return LocalDate.ofEpochDay(days);
    }

    public static int days(LocalDate date) {
        if (isInfinite(date)) {
            return date.getYear() > 0 ? INFINITE_DAYS : -INFINITE_DAYS;
        }
        if (Math.abs(date.toEpochDay()) >= INFINITE_DAYS) {
            throw new ValueException("is too far from the present");
        }
        return (int) date.toEpochDay();
    }

    public static Instant instant(long micros) {
        if (Math.abs(micros) == INFINITE_MICROS) {
            return micros > 0 ? Instant.MAX : Instant.MIN;
        }
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    }

    public static long micros(Instant instant) {
        if (isInfinite(instant)) {
            return instant.getEpochSecond() > 0 ? INFINITE_MICROS : -INFINITE_MICROS;
        }
        if (Math.abs(instant.getEpochSecond()) >= INFINITE_MICROS / MICROS_PER_SECOND) {
            throw new ValueException("is too far from the present");
        }
        return instant.getEpochSecond() * MICROS_PER_SECOND + instant.getNano() / 1000;
    }

    /** The date and time in UTC. */
    public static LocalDateTime local(Instant instant) {
        if (isInfinite(instant)) {
            return instant.getEpochSecond() > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }

    /** Takes the date and time to be in UTC. */
    public static Instant utc(LocalDateTime time) {
        if (isInfinite(time)) {
            return time.getYear() > 0 ? Instant.MAX : Instant.MIN;
        }
        return time.toInstant(ZoneOffset.UTC);
    }

    /** Whether a value is an infinite date or timestamp. */
    public static boolean isInfinite(Object value) {
        return value.equals(LocalDate.MAX)
                || value.equals(LocalDate.MIN)
                || value.equals(LocalDateTime.MAX)
                || value.equals(LocalDateTime.MIN)
                || value.equals(Instant.MAX)
                || value.equals(Instant.MIN);
    }

    /** A date, a timestamp or the ISO text of either, in UTC. */
    public static LocalDateTime dateTime(Object value) {
        if (value instanceof LocalDateTime time) {
            return time;
        }
        if (value instanceof Instant instant) {
            return local(instant);
        }
        if (value instanceof OffsetDateTime time) {
            return local(time.toInstant());
        }
        if (value instanceof LocalDate date) {
            return date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
        }
        if (value instanceof String text) {
            return parse(text.strip());
        }
        throw new ValueException("is not a date or a timestamp");
    }

    private static LocalDateTime parse(String text) {
        if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("-infinity")) {
            return text.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX;
        }
        Matcher parts = DATE_TIME.matcher(text);
        if (!parts.matches()) {
            throw new ValueException("is not an ISO date or timestamp, such as 2031-02-04 or 2031-02-04 06:00:00");
        }
        try {
            LocalDateTime time = LocalDate.of(
                            Integer.parseInt(parts.group(1)),
                            Integer.parseInt(parts.group(2)),
                            Integer.parseInt(parts.group(3)))
                    .atTime(parts.group(4) == null ? LocalTime.MIDNIGHT : clock(parts.group(4)));
            String zone = parts.group(5);
            return zone == null || Character.isLetter(zone.charAt(0))
                    ? time
                    : time.minusSeconds(ZoneOffset.of(zone).getTotalSeconds());
        } catch (DateTimeException e) {
            throw new ValueException("is not a day and time that exist");
        }
    }

    /** Takes what the pattern has matched, several times faster than {@link LocalTime#parse}. */
    private static LocalTime clock(String text) {
        return LocalTime.of(
                Integer.parseInt(text, 0, 2, 10),
                Integer.parseInt(text, 3, 5, 10),
                text.length() > 5 ? Integer.parseInt(text, 6, 8, 10) : 0,
                text.length() > 8 ? Integer.parseInt(text + "00000000", 9, 18, 10) : 0);
    }

    static LocalTime time(Object value) {
        if (value instanceof LocalTime time) {
            return time;
        }
        try {
            return LocalTime.parse(value instanceof String text ? text.strip() : "");
        } catch (DateTimeException e) {
            throw new ValueException("is not a time of day, such as 06:00:00");
        }
    }

    static String print(LocalDateTime time, String zone) {
        if (isInfinite(time)) {
            return time.getYear() > 0 ? "infinity" : "-infinity";
        }
        return time.toLocalDate() + " " + print(time.toLocalTime()) + zone;
    }

    static String print(LocalDate date) {
        return isInfinite(date) ? print(dateTime(date), "") : date.toString();
    }

    static String print(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
}
