package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.Values;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantValue;
import org.jspecify.annotations.Nullable;

/** The values of Iceberg's generic records as cells and as text, with nested ones as JSON. */
final class ValueText {

    private ValueText() {}

    /** For a bound or a default, in which dates and times are numbers. */
    static String ofInternal(Type type, Object value) {
        return of(IdentityPartitionConverters.convertConstant(type, value));
    }

    static String of(Object value) {
        return Values.print(cell(value));
    }

    /** The value in the class that a batch takes. */
    static Object cell(Object value) {
        if (value instanceof Record || value instanceof List || value instanceof Map || value instanceof Variant) {
            return JsonText.print(nested(value));
        }
        if (value instanceof ByteBuffer bytes) {
            return ByteBuffers.toByteArray(bytes);
        }
        if (value instanceof Integer whole) {
            return whole.longValue();
        }
        return value instanceof UUID || value instanceof CharSequence ? value.toString() : value;
    }

    private static @Nullable Object nested(@Nullable Object value) {
        Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
        if (value instanceof Record record) {
            record.struct().fields().forEach(field -> fields.put(field.name(), nested(record.getField(field.name()))));
            return fields;
        }
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> fields.put(cell(key), nested(inner)));
            return fields;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(ValueText::nested).toList();
        }
        if (value instanceof Variant variant) {
            return nested(plain(variant.value()));
        }
        return value == null ? null : cell(value);
    }

    private static @Nullable Object plain(VariantValue value) {
        return switch (value.type()) {
            case OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                value.asObject()
                        .fieldNames()
                        .forEach(name -> fields.put(name, plain(value.asObject().get(name))));
                yield fields;
            }
            case ARRAY ->
                IntStream.range(0, value.asArray().numElements())
                        .mapToObj(index -> plain(value.asArray().get(index)))
                        .toList();
            case DATE -> DateTimeUtil.dateFromDays((Integer) value.asPrimitive().get());
            case TIME -> DateTimeUtil.timeFromMicros((Long) value.asPrimitive().get());
            case TIMESTAMPTZ ->
                DateTimeUtil.timestamptzFromMicros((Long) value.asPrimitive().get());
            case TIMESTAMPNTZ ->
                DateTimeUtil.timestampFromMicros((Long) value.asPrimitive().get());
            case TIMESTAMPTZ_NANOS ->
                DateTimeUtil.timestamptzFromNanos((Long) value.asPrimitive().get());
            case TIMESTAMPNTZ_NANOS ->
                DateTimeUtil.timestampFromNanos((Long) value.asPrimitive().get());
            default -> value.asPrimitive().get();
        };
    }
}
