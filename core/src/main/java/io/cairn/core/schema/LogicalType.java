package io.cairn.core.schema;

import io.cairn.core.Fqn;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A type that means the same in every system, and holds every value of the native type it stands for. Its text
 * form, such as {@code list<struct<sku:string(12),price:decimal(10,2)>>}, is stored in the catalog.
 *
 * @param parameters the length of a string or binary, the precision and scale of a decimal, or the fractional digits
 *     of a time, timestamp or interval; empty when unbounded or unknown
 * @param fields a struct's fields, a list's {@code element}, or a map's {@code key} and {@code value}
 */
public record LogicalType(Kind kind, List<Integer> parameters, List<Field> fields) {
    /** The families of types. */
    public enum Kind {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        FLOAT32,
        FLOAT64,
        DECIMAL,
        STRING,
        BINARY,
        UUID,
        JSON,
        DATE,
        TIME,
        /** A date and time of day with no zone. */
        TIMESTAMP,
        /** An instant. */
        TIMESTAMP_TZ,
        INTERVAL,
        LIST,
        MAP,
        STRUCT,
        /** Has no counterpart in other systems; only its text can be carried. */
        OTHER
    }

    /** A named part of a nested type. */
    public record Field(String name, LogicalType type) {}

    public LogicalType {
        parameters = List.copyOf(parameters);
        fields = List.copyOf(fields);
    }

    /** A type that is not nested, such as {@code of(DECIMAL, 10, 2)}. */
    public static LogicalType of(Kind kind, Integer... parameters) {
        if (kind == Kind.LIST || kind == Kind.MAP || kind == Kind.STRUCT) {
            throw new IllegalArgumentException(kind + " needs the types inside it");
        }
        return new LogicalType(kind, List.of(parameters), List.of());
    }

    public static LogicalType list(LogicalType element) {
        return new LogicalType(Kind.LIST, List.of(), List.of(new Field("element", element)));
    }

    public static LogicalType map(LogicalType key, LogicalType value) {
        return new LogicalType(Kind.MAP, List.of(), List.of(new Field("key", key), new Field("value", value)));
    }

    public static LogicalType struct(List<Field> fields) {
        return new LogicalType(Kind.STRUCT, List.of(), fields);
    }

    /** Reads what {@link #toString} writes. */
    public static LogicalType parse(String text) {
        return new LogicalTypeParser(text).parse();
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        if (kind == Kind.LIST || kind == Kind.MAP || kind == Kind.STRUCT) {
            StringJoiner text = new StringJoiner(",", name + "<", ">");
            for (Field field : fields) {
                text.add((kind == Kind.STRUCT ? Fqn.quote(field.name()) + ":" : "") + field.type());
            }
            return text.toString();
        }
        StringJoiner text = new StringJoiner(",", name + "(", ")").setEmptyValue(name);
        for (int parameter : parameters) {
            text.add(Integer.toString(parameter));
        }
        return text.toString();
    }
}
