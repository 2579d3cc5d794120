package io.cairn.connectors.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.Times;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.load.Values;
import io.cairn.core.CairnException;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Checks a batch against what Parquet can hold. It also rewrites nested values so that each scalar in them is a checked
 * string, because DuckDB would read JSON numbers as doubles and round what does not fit.
 */
public final class ParquetValues {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private ParquetValues() {}

    /** Moves the rows to a new batch, which the caller must close. Throws {@link CairnException} for a bad value. */
    public static Batch prepare(Batch batch, BufferAllocator allocator) {
        for (int column = 0; column < batch.columns().size(); column++) {
            checkTimes(batch, column);
            if (ParquetTypes.isNested(batch.columns().get(column).type())) {
                rewriteNested(batch, column, allocator);
            }
        }
        return batch.take();
    }

    private static void checkTimes(Batch batch, int column) {
        FieldVector vector = batch.vector(column);
        IntPredicate beyond;
        if (vector instanceof DateDayVector days) {
            beyond = row -> Math.abs(days.getDataBuffer().getInt(4L * row)) == Times.INFINITE_DAYS;
        } else if (vector instanceof TimeStampVector times) {
            beyond = row -> Math.abs(times.getDataBuffer().getLong(8L * row)) == Times.INFINITE_MICROS;
        } else if (vector instanceof TimeMicroVector times) {
            beyond = row -> times.getDataBuffer().getLong(8L * row) >= MICROS_PER_DAY;
        } else {
            return;
        }
        for (int row = 0; row < batch.rows(); row++) {
            if (beyond.test(row) && !vector.isNull(row)) {
                throw batch.failure(
                        column,
                        row,
                        vector instanceof TimeMicroVector
                                ? new ValueException("is not a time before 24:00")
                                : infinite());
            }
        }
    }

    private static ValueException infinite() {
        return new ValueException("is infinite, which Parquet cannot hold");
    }

    private static void rewriteNested(Batch batch, int column, BufferAllocator allocator) {
        try (Batch rewritten = Batch.allocate(allocator, List.of(Column.text("")))) {
            for (int row = 0; row < batch.rows(); row++) {
                try {
                    rewritten.set(
                            0,
                            row,
                            rewrite(
                                    batch.text(column, row),
                                    batch.columns().get(column).type()));
                } catch (ValueException e) {
                    throw batch.failure(column, row, e);
                }
            }
            rewritten.finish(batch.rows());
            rewritten.vector(0).makeTransferPair(batch.vector(column)).transfer();
        }
    }

    private static @Nullable String rewrite(@Nullable String text, LogicalType type) {
        if (text == null) {
            return null;
        }
        try (JsonParser parser = JsonText.parser(text)) {
            parser.nextToken();
            return value(parser, text, type);
        } catch (JacksonException e) {
            throw new ValueException("is not JSON");
        }
    }

    private static String value(JsonParser parser, String text, LogicalType type) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return "null";
        }
        if (!ParquetTypes.isNested(type)) {
            boolean asWritten = token.isStructStart() || (type.kind() == Kind.JSON && token == JsonToken.VALUE_STRING);
            return scalar(
                    !asWritten
                            ? parser.getString()
                            : token.isStructStart() ? JsonText.raw(parser, text) : JsonText.quote(parser.getString()),
                    type);
        }
        if (token != (type.kind() == Kind.LIST ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            throw new ValueException("does not have the shape of " + type);
        }
        if (type.kind() == Kind.STRUCT) {
            return struct(parser, text, type);
        }
        StringJoiner parts =
                type.kind() == Kind.LIST ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        while (!parser.nextToken().isStructEnd()) {
            String key = "";
            if (type.kind() == Kind.MAP) {
                key = scalar(parser.currentName(), type.fields().get(0).type()) + ":";
                parser.nextToken();
            }
            parts.add(key
                    + value(
                            parser,
                            text,
                            type.fields().get(type.fields().size() - 1).type()));
        }
        return parts.toString();
    }

    private static String struct(JsonParser parser, String text, LogicalType type) {
        Map<String, String> values = new LinkedHashMap<>();
        type.fields().forEach(field -> values.put(field.name(), "null"));
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            String wanted = name;
            LogicalType.Field field = type.fields().stream()
                    .filter(candidate -> candidate.name().equals(wanted))
                    .findFirst()
                    .orElseThrow(() -> new ValueException("has a field that " + type + " lacks"));
            parser.nextToken();
            values.put(name, value(parser, text, field.type()));
        }
        return values.entrySet().stream()
                .map(entry -> JsonText.quote(entry.getKey()) + ":" + entry.getValue())
                .collect(joining(",", "{", "}"));
    }

    private static String scalar(String text, LogicalType type) {
        Object value = Values.convert(text, type);
        if (Times.isInfinite(value)) {
            throw infinite();
        }
        return JsonText.quote(
                value instanceof byte[] bytes
                        ? HexFormat.of().withPrefix("\\x").formatHex(bytes)
                        : Values.print(value));
    }
}
