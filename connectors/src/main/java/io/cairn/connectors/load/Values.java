package io.cairn.connectors.load;

import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cells as Java values, whose classes {@link Storage} lists: their text, and exact conversion between types. */
public final class Values {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Values() {}

    /**
     * Text that {@link #convert} reads back: {@code true}, plain decimals, {@code NaN}, {@code 2031-02-04 06:00:00.5}
     * with {@code +00:00} for an instant, {@code infinity}, and Base64 for bytes.
     */
    public static String print(Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof LocalDate date) {
            return Times.print(date);
        }
        if (value instanceof LocalTime time) {
            return Times.print(time);
        }
        if (value instanceof LocalDateTime time) {
            return Times.print(time, "");
        }
        if (value instanceof Instant || value instanceof OffsetDateTime) {
            return Times.print(Times.dateTime(value), "+00:00");
        }
        return value.toString();
    }

    /**
     * The same value in another type, as the class that the type's {@link Storage} has. Text is parsed. A timestamp
     * with no zone is taken to be in UTC. Nothing is rounded or cut.
     *
     * @throws ValueException if the type cannot hold the value
     */
    public static Object convert(Object value, LogicalType type) {
        Object converted = switch (type.kind()) {
            case BOOLEAN -> flag(value);
            case INT8 -> Numbers.whole(value, Byte.SIZE);
            case INT16 -> Numbers.whole(value, Short.SIZE);
            case INT32 -> Numbers.whole(value, Integer.SIZE);
            case INT64 -> Numbers.whole(value, Long.SIZE);
            case FLOAT32 -> Numbers.float32(value);
            case FLOAT64 -> Numbers.float64(value);
            case DECIMAL -> type.parameters().isEmpty() ? unbounded(value) : Numbers.bounded(value, type);
            case STRING -> string(print(value), type);
            case BINARY -> bytes(value);
            case UUID -> uuid(print(value));
            case JSON, MAP, STRUCT -> value instanceof String text ? JsonText.checked(text) : JsonText.scalar(value);
            case LIST -> list(print(value), type.fields().get(0).type());
            case DATE -> date(Times.dateTime(value));
            case TIME -> time(Times.time(value), type);
            case TIMESTAMP -> timestamp(Times.dateTime(value), type);
            case TIMESTAMP_TZ -> Times.utc(timestamp(Times.dateTime(value), type));
            case INTERVAL, OTHER -> print(value);
        };
        return Storage.of(type) == Storage.TEXT ? print(converted) : converted;
    }

    /** Any finite number, or its text. Throws {@link ValueException} for the rest. */
    public static BigDecimal decimal(Object value) {
        return Numbers.decimal(value);
    }

    private static Object unbounded(Object value) {
        Double special = Numbers.notFinite(value);
        return special != null ? special : Numbers.decimal(value);
    }

    private static String list(String json, LogicalType element) {
        if (element.kind() == Kind.JSON || !element.fields().isEmpty()) {
            return JsonText.checkedList(json);
        }
        List<@Nullable Object> converted = new ArrayList<>();
        for (String text : JsonText.elements(json)) {
            converted.add(text == null ? null : convert(text, element));
        }
        return JsonText.print(converted);
    }

    private static boolean flag(Object value) {
        return switch (print(value).strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new ValueException("is not true or false");
        };
    }

    private static String string(String text, LogicalType type) {
        if (!type.parameters().isEmpty()
                && text.codePointCount(0, text.length()) > type.parameters().get(0)) {
            throw new ValueException("is longer than " + type.parameters().get(0) + " characters");
        }
        return text;
    }

    private static byte[] bytes(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        try {
            return Base64.getDecoder().decode(value instanceof String text ? text : "?");
        } catch (IllegalArgumentException e) {
            throw new ValueException("is neither bytes nor Base64");
        }
    }

    private static String uuid(String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw new ValueException("is not a UUID");
        }
        return text.toLowerCase(Locale.ROOT);
    }

    private static LocalDate date(LocalDateTime time) {
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT) && !Times.isInfinite(time)) {
            throw new ValueException("has a time of day, which a date cannot hold");
        }
        return time.toLocalDate();
    }

    private static LocalDateTime timestamp(LocalDateTime time, LogicalType type) {
        return Times.isInfinite(time) ? time : time.with(time(time.toLocalTime(), type));
    }

    private static LocalTime time(LocalTime time, LogicalType type) {
        int digits = Storage.fractionDigits(type);
        if (time.toNanoOfDay() % (int) Math.pow(10, Math.max(0, 9 - digits)) != 0) {
            throw new ValueException("has more than " + digits + " digits after the seconds");
        }
        return time;
    }
}
