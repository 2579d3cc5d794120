package io.cairn.pipelines.schedules;

import io.cairn.core.CairnException;
import io.cairn.pipelines.format.Shapes;
import java.text.ParseException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.quartz.CronExpression;

/** A five-field cron or a Quartz one. It knows times on a wall clock; {@link Timetable} places them in a zone. */
public final class Cron {
    private static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final List<String> MONTHS =
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final Pattern RANGE = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/([1-9]\\d?))?");
    private static final Map<String, String> SHORTHANDS = Map.of(
            "@HOURLY",
            "0 * * * *",
            "@DAILY",
            "0 0 * * *",
            "@MIDNIGHT",
            "0 0 * * *",
            "@WEEKLY",
            "0 0 * * 0",
            "@MONTHLY",
            "0 0 1 * *",
            "@YEARLY",
            "0 0 1 1 *",
            "@ANNUALLY",
            "0 0 1 1 *");

    /** It fires when any of these does, on a day that the test allows. */
    private final List<CronExpression> expressions = new ArrayList<>();

    private final Predicate<LocalDate> onDay;
    private final boolean everyHour;

    private Cron(List<String> quartz, Predicate<LocalDate> onDay) throws ParseException {
        for (String text : quartz) {
            CronExpression expression = new CronExpression(text);
            expression.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
            expressions.add(expression);
        }
        this.onDay = onDay;
        this.everyHour = expand(quartz.get(0).split(" ", -1)[2], "hour", 0, 23, List.of())
                        .size()
                == 24;
    }

    /** Throws {@link CairnException} if it is not valid, or names no time that exists. */
    public static Cron parse(String text) {
        String plain = text.strip().toUpperCase(Locale.ROOT);
        String[] fields = SHORTHANDS.getOrDefault(plain, plain).split("\\s+", -1);
        try {
            Cron cron = switch (fields.length) {
                case 5 -> fromFiveFields(fields);
                case 6, 7 -> fromQuartz(fields);
                default ->
                    throw new ParseException(
                            "it has " + fields.length
                                    + " fields. Give minute, hour, day, month and weekday, or Quartz's six or seven",
                            0);
            };
            if (cron.after(LocalDateTime.of(1970, 1, 1, 0, 0)).isEmpty()) {
                throw new ParseException("no date fits it", 0);
            }
            return cron;
        } catch (ParseException e) {
            throw Shapes.invalid("'" + text + "' is not a valid cron: "
                    + String.valueOf(e.getMessage()).replaceFirst("\\.$", "") + ".");
        }
    }

    private static Cron fromQuartz(String[] fields) throws ParseException {
        if (fields[3].equals("?") == fields[5].equals("?")) {
            throw new ParseException(
                    "with six or seven fields it starts with the second, and needs ? in exactly one of day and weekday",
                    0);
        }
        return new Cron(List.of(String.join(" ", fields)), day -> true);
    }

    /** Here Sunday is 0 or 7, and if neither day field starts with a star, a day that fits either one fires. */
    private static Cron fromFiveFields(String[] fields) throws ParseException {
        String time = "0 " + join(expand(fields[0], "minute", 0, 59, List.of())) + " "
                + join(expand(fields[1], "hour", 0, 23, List.of()));
        String days = fields[2].replace('?', '*');
        String weekdays = fields[4].replace('?', '*');
        String months = join(expand(fields[3], "month", 1, 12, MONTHS));
        Set<Integer> quartzWeekdays = expand(weekdays, "weekday", 0, 7, WEEKDAYS).stream()
                .map(day -> day % 7 + 1)
                .collect(Collectors.toSet());
        String byDay = time + " " + (days.equals("L") ? days : join(expand(days, "day", 1, 31, List.of()))) + " "
                + months + " ?";
        return days.startsWith("*") || weekdays.startsWith("*")
                ? new Cron(
                        List.of(byDay),
                        day -> quartzWeekdays.contains(day.getDayOfWeek().getValue() % 7 + 1))
                : new Cron(List.of(byDay, time + " ? " + months + " " + join(quartzWeekdays)), day -> true);
    }

    private static Set<Integer> expand(String field, String what, int least, int most, List<String> names)
            throws ParseException {
        Set<Integer> values = new TreeSet<>();
        for (String part : field.split(",", -1)) {
            Matcher range = RANGE.matcher(part.replaceFirst("^/", "*/"));
            if (!range.matches()) {
                throw new ParseException("the " + what + " '" + part + "' is not a number, a range or a step", 0);
            }
            int from = range.group(1) == null ? least : value(range.group(1), what, least, most, names);
            boolean open = range.group(1) == null || range.group(3) != null;
            int to = range.group(2) != null ? value(range.group(2), what, least, most, names) : open ? most : from;
            int period = names.isEmpty() ? most - least + 1 : names.size();
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            for (int value = from; value <= (to < from ? to + period : to); value += step) {
                values.add(value > most ? value - period : value);
            }
        }
        return values;
    }

    private static int value(String text, String what, int least, int most, List<String> names) throws ParseException {
        int value = text.matches("\\d{1,2}")
                ? Integer.parseInt(text)
                : names.contains(text) ? least + names.indexOf(text) : -1;
        if (value < least || value > most) {
            throw new ParseException("the " + what + " must be from " + least + " to " + most + ", not " + text, 0);
        }
        return value;
    }

    private static String join(Set<Integer> values) {
        return values.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    /** Whether it gives a rhythm rather than times of day. */
    boolean firesEveryHour() {
        return everyHour;
    }

    Optional<LocalDateTime> after(LocalDateTime time) {
        Optional<LocalDateTime> next = nextOfAny(time);
        while (next.isPresent() && !onDay.test(next.get().toLocalDate())) {
            next = nextOfAny(next.get().toLocalDate().atTime(23, 59, 59));
        }
        return next;
    }

    @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
    private Optional<LocalDateTime> nextOfAny(LocalDateTime time) {
        Date start = Date.from(time.toInstant(ZoneOffset.UTC));
        return expressions.stream()
                .flatMap(expression -> Stream.ofNullable(expression.getNextValidTimeAfter(start)))
                .map(date -> LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC))
                .min(Comparator.naturalOrder());
    }
}
