package io.cairn.connectors.warehouse;

import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads the small JSON documents that warehouses put in cells. What is missing reads as empty. */
public record Json(@Nullable Object value) {
    private static final JsonFactory FACTORY = new JsonFactory();

    public static Json parse(@Nullable String text) {
        if (text == null) {
            return new Json(null);
        }
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() == null ? new Json(null) : read(parser);
        } catch (JacksonException e) {
            // The parser's message would quote the text.
            throw new WarehouseFailure(ErrorCode.SOURCE_FAILED, "The warehouse gave JSON that is not valid.");
        }
    }

    private static Json read(JsonParser parser) {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Json> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new Json(items);
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Json> members = new HashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                members.put(name, read(parser));
            }
            return new Json(members);
        }
        return new Json(parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getString());
    }

    public Json get(String name) {
        return value instanceof Map<?, ?> members && members.get(name) instanceof Json member ? member : new Json(null);
    }

    public List<Json> items() {
        return value instanceof List<?> items
                ? items.stream().map(Json.class::cast).toList()
                : List.of();
    }

    public boolean isNull() {
        return value == null;
    }

    /** A string, number or boolean as text. */
    public String text() {
        return value instanceof String text ? text : "";
    }
}
