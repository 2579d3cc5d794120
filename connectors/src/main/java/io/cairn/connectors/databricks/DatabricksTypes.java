package io.cairn.connectors.databricks;

import io.cairn.connectors.warehouse.NestedTypes;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type as Databricks prints it, such as {@code array<struct<sku:string,price:decimal(10,2)>>}. */
final class DatabricksTypes {
    private static final Pattern SCALAR =
            Pattern.compile("\\s*(\\w+)(?:\\((\\d{1,9})(?:,\\s*(\\d{1,9}))?\\)|\\(\\w+\\))?");
    private static final Pattern FIELD_NAME = Pattern.compile("\\s*(?:`((?:[^`]|``)*+)`|([^:]*)):");

    /** What may follow a type: an interval's units, a collation, NOT NULL or a comment. */
    private static final Pattern TRAILER = Pattern.compile("(?:'(?:[^'\\\\]|\\\\.)*+'|[^,<>'])*+", Pattern.DOTALL);

    private final String text;
    private int position;

    private DatabricksTypes(String text) {
        this.text = text;
    }

    /** A type that cannot be read keeps its text, and has no logical one. */
    static ColumnDefinition column(String name, String type) {
        try {
            DatabricksTypes parser = new DatabricksTypes(type);
            ColumnDefinition column = parser.type(name);
            if (parser.position == type.length()) {
                return column;
            }
        } catch (IllegalArgumentException e) {
            // Field names are not always quoted, and may then hold any character.
        }
        return ColumnDefinition.of(name, type, LogicalType.of(LogicalType.Kind.OTHER));
    }

    private ColumnDefinition type(String name) {
        int start = position;
        Matcher head = take(SCALAR);
        String word = head.group(1).toLowerCase(Locale.ROOT);
        if (!accept('<')) {
            String trailer = take(TRAILER).group();
            return ColumnDefinition.of(
                    name, (head.group() + (word.equals("interval") ? trailer : "")).strip(), scalar(word, head));
        }
        List<ColumnDefinition> inner = new ArrayList<>();
        while (!accept('>')) {
            if (!inner.isEmpty() && !accept(',')) {
                throw new IllegalArgumentException();
            }
            inner.add(type(word.equals("struct") ? fieldName() : ""));
        }
        String whole = text.substring(start, position).strip();
        take(TRAILER);
        return switch (word + (word.equals("struct") ? "" : inner.size())) {
            case "struct" -> NestedTypes.struct(name, whole, inner);
            case "array1" -> NestedTypes.list(name, whole, inner.get(0));
            case "map2" -> NestedTypes.map(name, whole, inner.get(0), inner.get(1));
            default -> throw new IllegalArgumentException();
        };
    }

    private String fieldName() {
        Matcher name = take(FIELD_NAME);
        return name.group(1) == null ? name.group(2) : name.group(1).replace("``", "`");
    }

    private static LogicalType scalar(String word, Matcher head) {
        Integer size = head.group(2) == null ? null : Integer.valueOf(head.group(2));
        return switch (word) {
            case "boolean" -> LogicalType.of(LogicalType.Kind.BOOLEAN);
            case "tinyint", "byte" -> LogicalType.of(LogicalType.Kind.INT8);
            case "smallint", "short" -> LogicalType.of(LogicalType.Kind.INT16);
            case "int", "integer" -> LogicalType.of(LogicalType.Kind.INT32);
            case "bigint", "long" -> LogicalType.of(LogicalType.Kind.INT64);
            case "float" -> LogicalType.of(LogicalType.Kind.FLOAT32);
            case "double" -> LogicalType.of(LogicalType.Kind.FLOAT64);
            case "decimal" ->
                LogicalType.of(
                        LogicalType.Kind.DECIMAL,
                        Objects.requireNonNullElse(size, 10),
                        Integer.valueOf(Objects.requireNonNullElse(head.group(3), "0")));
            case "string", "varchar", "char" ->
                size == null ? LogicalType.of(LogicalType.Kind.STRING) : LogicalType.of(LogicalType.Kind.STRING, size);
            case "binary" -> LogicalType.of(LogicalType.Kind.BINARY);
            case "date" -> LogicalType.of(LogicalType.Kind.DATE);
            case "timestamp" -> LogicalType.of(LogicalType.Kind.TIMESTAMP_TZ, 6);
            case "timestamp_ntz" -> LogicalType.of(LogicalType.Kind.TIMESTAMP, 6);
            case "variant" -> LogicalType.of(LogicalType.Kind.JSON);
            default -> LogicalType.of(LogicalType.Kind.OTHER);
        };
    }

    private Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            throw new IllegalArgumentException();
        }
        position = matcher.end();
        return matcher;
    }

    private boolean accept(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        if (found) {
            position++;
        }
        return found;
    }
}
