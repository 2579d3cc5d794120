package io.cairn.connectors.logfiles;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as logs and spreadsheets write them. No zone means UTC. Not thread-safe. */
final class Times {
    private static final Pattern NUMBER = Pattern.compile("\\d{5,19}(?:[.,]\\d+)?");
    private static final Pattern DATE = Pattern.compile(
            "(?:[A-Za-z]{3,9},? )??(\\d{1,4}|[A-Za-z]{3,9})(?:[-/ ]|\\. ?)(\\d{1,2}|[A-Za-z]{3,9})(?:[-/ ]|[,.] ?)(\\d{1,4})");
    private static final Pattern CLOCK = Pattern.compile(
            "(?:T|,? +)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*)?)?\\h*([AaPp][Mm]\\b)? *(\\S*)");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final long SPREADSHEET_DAYS_BEFORE_1970 = 25_569;

    private final Map<String, ZoneId> zones = new HashMap<>();
    private String lastDateText = "?";
    private LocalDate lastDate = LocalDate.EPOCH;

    /** Null if the text is no time, or could be two, as 01/02/2024. */
    @Nullable
    Instant parse(String written) {
        String text = written.strip();
        try {
            if (text.startsWith(lastDateText)) {
                Instant onSameDay = on(lastDate, text, lastDateText.length());
                if (onSameDay != null) {
                    return onSameDay;
                }
            }
            if (NUMBER.matcher(text).matches()) {
                return ofNumber(text);
            }
            Matcher date = DATE.matcher(text);
            if (!date.lookingAt()) {
                return null;
            }
            lastDate = date(
                    date.group(1), date.group(2), date.group(3), date.group().contains("."));
            lastDateText = date.group();
            return on(lastDate, text, date.end());
        } catch (DateTimeException | NumberFormatException e) {
            return null;
        }
    }

    /** A spreadsheet's days, a date without separators, or seconds since 1970 or their thousandths, and so on. */
    private static Instant ofNumber(String text) {
        double number = Double.parseDouble(text.replace(',', '.'));
        if (number < 100_000) {
            return Instant.ofEpochSecond(Math.round((number - SPREADSHEET_DAYS_BEFORE_1970) * 86_400));
        }
        if (text.length() == 8) {
            return LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE)
                    .atStartOfDay()
                    .toInstant(ZoneOffset.UTC);
        }
        while (number > 1e11) {
            number /= 1000;
        }
        return Instant.ofEpochMilli(Math.round(number * 1000));
    }

    private static LocalDate date(String first, String second, String third, boolean dotted) {
        boolean monthNamedFirst = Character.isLetter(first.charAt(0));
        if (!monthNamedFirst && first.length() == 4) {
            return LocalDate.of(Integer.parseInt(first), month(second), Integer.parseInt(third));
        }
        int year = Integer.parseInt(third) + (third.length() == 2 ? 2000 : 0);
        if (monthNamedFirst || month(second) > 12) {
            return LocalDate.of(year, month(first), Integer.parseInt(second));
        }
        int day = Integer.parseInt(first);
        if (dotted || day > 12 || day == month(second) || Character.isLetter(second.charAt(0))) {
            return LocalDate.of(year, month(second), day);
        }
        throw new DateTimeException("The day and the month could be either way round");
    }

    private static int month(String text) {
        return Character.isLetter(text.charAt(0))
                ? MONTHS.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT)) + 1
                : Integer.parseInt(text);
    }

    private @Nullable Instant on(LocalDate date, String text, int clockStart) {
        if (clockStart == text.length()) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        Matcher clock = CLOCK.matcher(text).region(clockStart, text.length());
        if (!clock.matches()) {
            return null;
        }
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(5) != null) {
            hour = hour % 12 + (clock.group(5).equalsIgnoreCase("pm") ? 12 : 0);
        }
        LocalTime time = LocalTime.of(
                hour,
                Integer.parseInt(clock.group(2)),
                clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3)),
                clock.group(4) == null ? 0 : Integer.parseInt((clock.group(4) + "00000000").substring(0, 9)));
        return LocalDateTime.of(date, time)
                .atZone(zones.computeIfAbsent(clock.group(6), Times::zone))
                .toInstant();
    }

    private static ZoneId zone(String text) {
        try {
            return text.isEmpty() ? ZoneOffset.UTC : ZoneId.of(text);
        } catch (DateTimeException notAnId) {
            return ZoneId.from(DateTimeFormatter.ofPattern("z", Locale.ENGLISH).parse(text));
        }
    }
}
