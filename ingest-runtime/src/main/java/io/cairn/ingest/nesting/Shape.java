package io.cairn.ingest.nesting;

import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** What has been seen at one place in a column's JSON values. */
public final class Shape {
    /** Objects with more keys than this are maps of data, and no system takes so many columns. */
    private static final int MAX_FIELDS = 1_000;

    /** From here on, a double does not hold every whole number. */
    private static final double EXACT_DOUBLES = 0x1p53;

    private static final Set<Kind> NESTING = Set.of(Kind.JSON, Kind.LIST, Kind.MAP, Kind.STRUCT);

    private final @Nullable LogicalType declared;
    private @Nullable Map<String, Shape> fields;
    private @Nullable Shape element;
    private @Nullable Kind scalar;
    private boolean opaque;
    private boolean exceedsDouble;

    public Shape(@Nullable LogicalType declared) {
        this.declared = declared;
    }

    public static boolean canNest(LogicalType type) {
        return NESTING.contains(type.kind());
    }

    /** Takes in a value, to so many levels. Throws {@link ValueException} if it is not JSON. */
    public void observe(@Nullable String json, int levels) {
        if (json == null) {
            return;
        }
        try (JsonParser parser = JsonText.parser(json)) {
            if (parser.nextToken() == null) {
                throw new ValueException("is not JSON");
            }
            observe(parser, levels);
        } catch (JacksonException e) {
            throw new ValueException("is not JSON");
        }
    }

    private void observe(JsonParser parser, int levels) {
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && (levels == 0 || opaque)) {
            opaque = true;
            parser.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            observeFields(parser, levels);
        } else if (token == JsonToken.START_ARRAY) {
            if (element == null) {
                element = new Shape(declaredPart(Kind.LIST, "element"));
            }
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                // An element's fields belong to the list's own level; a list in a list stays JSON.
                element.observe(parser, parser.currentToken() == JsonToken.START_OBJECT ? levels : 0);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            Kind kind = kindOf(parser);
            exceedsDouble |= kind == Kind.INT64 && Math.abs((double) parser.getLongValue()) >= EXACT_DOUBLES;
            scalar = common(scalar, kind);
        }
    }

    private void observeFields(JsonParser parser, int levels) {
        if (fields == null) {
            fields = new LinkedHashMap<>();
        }
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            Shape field =
                    fields.computeIfAbsent(parser.currentName(), name -> new Shape(declaredPart(Kind.STRUCT, name)));
            parser.nextToken();
            field.observe(parser, levels - 1);
        }
        opaque = fields.size() > MAX_FIELDS;
    }

    private @Nullable LogicalType declaredPart(Kind kind, String name) {
        return declared == null || declared.kind() != kind
                ? null
                : declared.fields().stream()
                        .filter(field -> field.name().equals(name))
                        .map(LogicalType.Field::type)
                        .findFirst()
                        .orElse(null);
    }

    private static Kind kindOf(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (!token.isNumeric()) {
            return token.isBoolean() ? Kind.BOOLEAN : Kind.STRING;
        }
        Kind narrow = token == JsonToken.VALUE_NUMBER_INT ? Kind.INT64 : Kind.FLOAT64;
        try {
            Values.convert(parser.getString(), LogicalType.of(narrow));
            return narrow;
        } catch (ValueException e) {
            return Kind.DECIMAL;
        }
    }

    private Kind common(@Nullable Kind seen, Kind next) {
        if (seen == null || seen == next) {
            return next;
        }
        if (!Set.of(Kind.INT64, Kind.FLOAT64, Kind.DECIMAL).containsAll(List.of(seen, next))) {
            return Kind.STRING;
        }
        return exceedsDouble || seen == Kind.DECIMAL || next == Kind.DECIMAL ? Kind.DECIMAL : Kind.FLOAT64;
    }

    private boolean isMixed() {
        return opaque
                || Stream.of(fields, element, scalar).filter(Objects::nonNull).count() > 1;
    }

    /** Whether only nulls, and lists and objects of nothing else, were seen. */
    boolean isEmpty() {
        return !isMixed()
                && scalar == null
                && (element == null || element.isEmpty())
                && (fields == null || fields.values().stream().allMatch(Shape::isEmpty));
    }

    /** The fields, if every value was an object. */
    Optional<Map<String, Shape>> fields() {
        return isMixed() ? Optional.empty() : Optional.ofNullable(fields);
    }

    /** The elements, if every value was a list. */
    Optional<Shape> element() {
        return isMixed() ? Optional.empty() : Optional.ofNullable(element);
    }

    /** The type of a column that holds these values whole. */
    LogicalType type() {
        if (isMixed() || scalar == null) {
            return LogicalType.of(Kind.JSON);
        }
        return declared != null && !canNest(declared) ? declared : LogicalType.of(scalar);
    }
}
