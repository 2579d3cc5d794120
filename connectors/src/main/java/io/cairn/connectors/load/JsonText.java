package io.cairn.connectors.load;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/**
 * Nested values as they travel: JSON text. In a typed list, finite numbers and booleans are bare and every other
 * scalar is a string in the form of {@link Values#print}.
 */
public final class JsonText {
    /** Sets no limit on the length of a string, a name or a number. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonText() {}

    public static JsonParser parser(String text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text.toCharArray());
    }

    /** A value of a cell as JSON. */
    public static String scalar(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        boolean bare = value instanceof Boolean || (value instanceof Number && Numbers.notFinite(value) == null);
        return bare ? Values.print(value) : quote(Values.print(value));
    }

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    /** Cell values, and lists and maps of them, as JSON. */
    public static String print(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(JsonText::print).collect(joining(",", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> quote(Values.print(entry.getKey())) + ":" + print(entry.getValue()))
                    .collect(joining(",", "{", "}"));
        }
        return scalar(value);
    }

    /**
     * The elements of a list: a scalar's text without quotes, a nested value's JSON, or null.
     *
     * @throws ValueException if the text is not a JSON array
     */
    public static List<@Nullable String> elements(String list) {
        try (JsonParser parser = parser(list)) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                throw new ValueException("is not a list");
            }
            List<@Nullable String> elements = new ArrayList<>();
            for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                elements.add(
                        token == JsonToken.VALUE_NULL
                                ? null
                                : token.isStructStart() ? raw(parser, list) : parser.getString());
            }
            return elements;
        } catch (JacksonException e) {
            throw new ValueException("is not a list");
        }
    }

    /** The object or array at which a {@link #parser} of the text stands, exactly as written. Moves to its end. */
    public static String raw(JsonParser parser, String text) {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        return text.substring(start, (int) parser.currentTokenLocation().getCharOffset() + 1);
    }

    static String checked(String text) {
        try (JsonParser parser = parser(text)) {
            if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                return text;
            }
        } catch (JacksonException e) {
            // Its message quotes the value.
        }
        throw new ValueException("is not JSON");
    }

    static String checkedList(String text) {
        if (!text.stripLeading().startsWith("[")) {
            throw new ValueException("is not a list");
        }
        return checked(text);
    }
}
