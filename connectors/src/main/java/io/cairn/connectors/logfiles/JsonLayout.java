package io.cairn.connectors.logfiles;

import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** One JSON object on each line: PostgreSQL's jsonlog, or an export with a {@code query} key. */
final class JsonLayout implements Layout {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final Set<String> BETWEEN_RECORDS = Set.of("", "[", "]");
    private static final int MOST_KEYS = 1000;

    private final Map<String, Optional<Attribute>> attributes = new HashMap<>();
    private final boolean ofServer;

    private JsonLayout(boolean ofServer) {
        this.ofServer = ofServer;
    }

    static Optional<Layout> fitting(String line) {
        Map<Attribute, String> values = line.stripLeading().startsWith("{") ? new JsonLayout(false).parse(line) : null;
        if (values == null || !(values.containsKey(Attribute.QUERY) || values.containsKey(Attribute.MESSAGE))) {
            return Optional.empty();
        }
        return Optional.of(new JsonLayout(!values.containsKey(Attribute.QUERY)));
    }

    @Override
    public String witness() {
        return ofServer ? "jsonlog" : Attribute.EXPORT;
    }

    @Override
    public @Nullable Line read(Lines lines, Records records) throws IOException {
        Line line = lines.next();
        if (line == null || BETWEEN_RECORDS.contains(line.text().strip())) {
            return line;
        }
        Map<Attribute, String> values = parse(line.text());
        if (values == null && !line.ended()) {
            lines.giveBack(List.of(line));
            return null;
        }
        if (values == null) {
            records.malformed(line.text().length() > Lines.LONGEST ? Lines.TOO_LONG : "not a JSON object", line);
        } else if (ofServer) {
            ServerMessages.read(
                    values.getOrDefault(Attribute.SEVERITY, "LOG"),
                    Attribute.MESSAGE.in(values),
                    Attribute.CULPRIT.in(values),
                    Attribute.TIME.in(values),
                    Attribute.client(values),
                    line,
                    records);
        } else {
            Attribute.export(values, line, records);
        }
        return line;
    }

    private @Nullable Map<Attribute, String> parse(String line) {
        if (attributes.size() > MOST_KEYS) {
            attributes.clear();
        }
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            Map<Attribute, String> values = new EnumMap<>(Attribute.class);
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                Optional<Attribute> attribute = attributes.computeIfAbsent(key, Attribute::named);
                JsonToken value = parser.nextToken();
                if (attribute.isPresent() && value.isScalarValue() && value != JsonToken.VALUE_NULL) {
                    values.putIfAbsent(attribute.get(), parser.getString());
                }
                parser.skipChildren();
            }
            return values;
        } catch (JacksonException malformed) {
            return null;
        }
    }
}
