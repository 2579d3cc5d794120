package io.cairn.pipelines.format;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shapes of scalars, lists and maps. Numbers and booleans may be quoted. */
public final class Shapes {
    private static final List<String> ANY_SCALAR = List.of("string", "number", "boolean");

    public static final Shape TEXT = parsed(text -> text);

    public static final Shape FLAG = scalar(Map.of("type", List.of("boolean", "string")), text -> switch (text.strip()
            .toLowerCase(Locale.ROOT)) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> throw invalid("It must be true or false, not '" + text + "'.");
    });

    public static final Shape DURATION = checked(Units::duration);

    /** Maps and lists of text, to any depth. */
    public static final Shape ANYTHING = Shape.of(Map.of(), (written, place) -> {
        if (written instanceof Map) {
            return mapOf(Shapes.ANYTHING).read(written, place);
        }
        return written instanceof List ? listOf(Shapes.ANYTHING).read(written, place) : written;
    });

    private Shapes() {}

    public static CairnException invalid(String message) {
        return new CairnException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** Text that is stored as written if the check does not throw {@link CairnException}. */
    public static Shape checked(Consumer<String> check) {
        return parsed(text -> {
            check.accept(text);
            return text;
        });
    }

    public static Shape parsed(Function<String, Object> parse) {
        return scalar(Map.of("type", ANY_SCALAR), parse);
    }

    /** The rule says in words what the pattern allows. */
    public static Shape matching(String pattern, String rule) {
        Pattern compiled = Pattern.compile(pattern);
        return scalar(Map.of("type", "string", "pattern", "^(" + pattern + ")$"), text -> {
            if (!compiled.matcher(text).matches()) {
                throw invalid("It must be " + rule + ".");
            }
            return text;
        });
    }

    public static Shape integer(long least, long most) {
        Map<String, Object> schema = Map.of("type", List.of("integer", "string"), "minimum", least, "maximum", most);
        return scalar(schema, text -> {
            String digits = text.strip().replace("_", "");
            if (!digits.matches("[+-]?\\d{1,18}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
                throw invalid("It must be a whole number from " + least + " to " + most + ", not '" + text + "'.");
            }
            return Long.valueOf(digits);
        });
    }

    /** One of some words, in any case. */
    public static Shape oneOf(String... words) {
        return scalar(Map.of("enum", List.of(words)), text -> choose(text, List.of(words)));
    }

    public static String choose(String text, Collection<String> words) {
        return words.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> invalid("'" + text + "' is not valid here. " + Nearest.advice(text, words)));
    }

    public static Shape scalar(Map<String, Object> jsonSchema, Function<String, Object> parse) {
        return Shape.of(jsonSchema, (written, place) -> {
            if (!(written instanceof String text)) {
                place.error("It must be one value, not "
                        + (written instanceof List ? "a list." : "keys with values. If it is text, put it in quotes."));
                return null;
            }
            if (text.indexOf('\0') >= 0) {
                place.error("It has a NUL character, which cannot be stored.");
                return null;
            }
            return place.attempt(() -> parse.apply(text)).orElse(null);
        });
    }

    public static Shape listOf(Shape item) {
        return Shape.of(Map.of("type", "array", "items", item.jsonSchema()), (written, place) -> {
            if (!(written instanceof List<?> list)) {
                place.error("It must be a list. Put it in [ ], or start each item with '- '.");
                return null;
            }
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < list.size(); index++) {
                readPresent(item, list.get(index), place.at(index)).ifPresent(items::add);
            }
            return items;
        });
    }

    /** A list, or one text with commas between the items. */
    public static Shape commaList(Shape item) {
        Shape list = listOf(item);
        return Shape.of(
                Map.of("anyOf", List.of(Map.of("type", "string"), list.jsonSchema())),
                (written, place) -> list.read(
                        written instanceof String text
                                ? Stream.of(text.split(",", -1))
                                        .map(String::strip)
                                        .filter(part -> !part.isEmpty())
                                        .toList()
                                : written,
                        place));
    }

    /** An object whose keys the user chooses. */
    public static Shape mapOf(Shape value) {
        return Shape.of(Map.of("type", "object", "additionalProperties", value.jsonSchema()), (written, place) -> {
            if (!(written instanceof Map<?, ?> map)) {
                place.error(ObjectShape.NOT_AN_OBJECT);
                return null;
            }
            Map<String, Object> entries = new LinkedHashMap<>();
            map.forEach((key, entry) -> readPresent(value, entry, place.at(key.toString()))
                    .ifPresent(read -> entries.put(key.toString(), read)));
            return entries;
        });
    }

    /** One of several shapes, chosen by what is written. */
    public static Shape either(Function<Fields, Shape> choice, Shape... all) {
        return Shape.of(
                Map.of("anyOf", Stream.of(all).map(Shape::jsonSchema).toList()),
                (written, place) -> choice.apply(Fields.of(written)).read(written, place));
    }

    private static Optional<Object> readPresent(Shape shape, @Nullable Object written, Place place) {
        if (written == null) {
            place.error("It has no value. Give one, in quotes if it starts with # or &.");
            return Optional.empty();
        }
        return Optional.ofNullable(shape.read(written, place));
    }
}
