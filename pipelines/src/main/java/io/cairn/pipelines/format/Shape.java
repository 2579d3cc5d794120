package io.cairn.pipelines.format;

import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a field may hold. One description serves both to check files and to publish their JSON Schema. */
public interface Shape {
    /** The value in its stored form; null, with the fault reported, if there is none. */
    @Nullable
    Object read(Object written, Place place);

    Map<String, Object> jsonSchema();

    static Shape of(Map<String, Object> jsonSchema, BiFunction<Object, Place, @Nullable Object> reader) {
        return new Shape() {
            @Override
            public @Nullable Object read(Object written, Place place) {
                return reader.apply(written, place);
            }

            @Override
            public Map<String, Object> jsonSchema() {
                return jsonSchema;
            }
        };
    }
}
