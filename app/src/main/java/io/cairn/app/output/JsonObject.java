package io.cairn.app.output;

import io.cairn.core.Fqn;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object whose keys keep their order. Names, instants and enums become strings. */
public final class JsonObject extends AbstractMap<String, @Nullable Object> {
    private final Map<String, @Nullable Object> entries = new LinkedHashMap<>();

    JsonObject with(String key, @Nullable Object value) {
        entries.put(
                key,
                value instanceof Fqn || value instanceof Instant || value instanceof Enum<?>
                        ? value.toString()
                        : value);
        return this;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return entries.entrySet();
    }
}
