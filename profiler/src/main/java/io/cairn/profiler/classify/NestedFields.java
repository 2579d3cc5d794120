package io.cairn.profiler.classify;

import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.json.JsonFactory;

/** Opens a column's JSON values and nested type into fields, each of which can be judged as a column is. */
final class NestedFields {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int MAX_FIELDS = 300;
    private static final LogicalType TEXT = LogicalType.of(Kind.STRING);

    /** A field is known by its key and the key above it, which stands in for a table's name. */
    private record Key(String parent, String name) {}

    private final ColumnSample column;
    private final List<String> plain = new ArrayList<>();
    private final Map<Key, List<String>> leaves = new LinkedHashMap<>();
    private final Map<Key, LogicalType> types = new HashMap<>();
    private final Set<String> keys = new LinkedHashSet<>();

    private NestedFields(ColumnSample column) {
        this.column = column;
    }

    static NestedFields of(ColumnSample column) {
        NestedFields nested = new NestedFields(column);
        nested.declare(column.name(), column.type());
        for (String value : column.values()) {
            if (!nested.open(value)) {
                nested.plain.add(value);
            }
        }
        return nested;
    }

    /** The column with the values that lie in no field: plain ones, and the elements of arrays. */
    ColumnSample remainder() {
        return new ColumnSample(
                column.table(), column.name(), column.type(), column.siblings(), column.foreignKey(), plain);
    }

    /** The fields, and one more of the keys themselves, since an object may be keyed by e-mail address. */
    List<ColumnSample> fields() {
        List<String> names = leaves.keySet().stream().map(Key::name).toList();
        List<ColumnSample> fields = new ArrayList<>();
        leaves.forEach((key, values) -> fields.add(
                new ColumnSample(key.parent(), key.name(), types.getOrDefault(key, TEXT), names, false, values)));
        if (!keys.isEmpty()) {
            fields.add(ColumnSample.of("", "", TEXT, List.copyOf(keys)));
        }
        return fields;
    }

    private void declare(String name, LogicalType type) {
        for (LogicalType.Field field : type.fields()) {
            if (type.kind() == Kind.STRUCT) {
                Key key = new Key(name, field.name());
                leaves.put(key, new ArrayList<>());
                types.put(key, field.type());
            }
            declare(type.kind() == Kind.STRUCT ? field.name() : name, field.type());
        }
    }

    /** Whether the value is JSON. One that was cut short gives the fields before the cut. */
    private boolean open(String value) {
        String text = value.stripLeading();
        if (!text.startsWith("{")
                && !text.startsWith("[")
                && !(text.startsWith("\"") && column.type().kind() == Kind.JSON)) {
            return false;
        }
        boolean anyValue = false;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME) {
                    keys.add(parser.currentName());
                } else if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    add(parser.streamReadContext(), token, parser.getString());
                    anyValue = true;
                }
            }
            return true;
        } catch (JacksonException e) {
            return anyValue && text.startsWith("{\"", text.indexOf('{'));
        }
    }

    private void add(TokenStreamContext context, JsonToken token, String value) {
        List<String> names = new ArrayList<>();
        for (TokenStreamContext level = context; level != null && names.size() < 2; level = level.getParent()) {
            if (level.inObject()) {
                names.add(level.currentName());
            }
        }
        if (names.isEmpty()) {
            plain.add(value);
            return;
        }
        Key key = new Key(names.size() > 1 ? names.get(1) : column.name(), names.get(0));
        if (leaves.size() >= MAX_FIELDS && !leaves.containsKey(key)) {
            key = new Key("", "");
        }
        leaves.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
        if (token.isNumeric() || token.isBoolean()) {
            types.putIfAbsent(key, LogicalType.of(token.isNumeric() ? Kind.DECIMAL : Kind.BOOLEAN));
        } else if (types.getOrDefault(key, TEXT).kind() == Kind.BOOLEAN
                || key.name().isEmpty()) {
            types.put(key, TEXT);
        }
    }
}
