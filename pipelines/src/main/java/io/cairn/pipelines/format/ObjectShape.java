package io.cairn.pipelines.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An object with known keys. It is built up once and then only read. */
public final class ObjectShape implements Shape {
    static final String NOT_AN_OBJECT = "It must be keys with values, each indented on a line of its own.";

    private record Key(Shape shape, boolean required, String description) {}

    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final Map<String, String> refusals = new HashMap<>();
    private final List<BiConsumer<Fields, Place>> rules = new ArrayList<>();
    private boolean warnsOnly;

    private ObjectShape() {}

    public static ObjectShape object() {
        return new ObjectShape();
    }

    public ObjectShape required(String key, Shape shape, String description) {
        keys.put(key, new Key(shape, true, description));
        return this;
    }

    public ObjectShape optional(String key, Shape shape, String description) {
        keys.put(key, new Key(shape, false, description));
        return this;
    }

    /** A key that people try here, with what to do instead. */
    public ObjectShape refusing(String key, String advice) {
        refusals.put(key, advice);
        return this;
    }

    /** Unknown keys are dropped with a warning. */
    public ObjectShape warningOfOthers() {
        warnsOnly = true;
        return this;
    }

    /** A check across fields. It is given those that were valid. */
    public ObjectShape rule(BiConsumer<Fields, Place> rule) {
        rules.add(rule);
        return this;
    }

    @Override
    public @Nullable Object read(Object written, Place place) {
        if (!(written instanceof Map<?, ?> given)) {
            place.error(NOT_AN_OBJECT);
            return null;
        }
        Set<String> misspelt = new HashSet<>();
        for (Object key : given.keySet()) {
            if (!keys.containsKey(key.toString())) {
                reportUnknown(key.toString(), place.at(key.toString()));
                Nearest.of(key.toString(), keys.keySet())
                        .filter(word -> !warnsOnly)
                        .ifPresent(misspelt::add);
            }
        }
        Map<String, Object> entries = new LinkedHashMap<>();
        keys.forEach((name, key) -> {
            Object value = given.get(name);
            if (key.required() && (value == null || value.equals("") || value.equals(List.of()))) {
                if (!misspelt.contains(name)) {
                    place.at(name).error("It is required. " + key.description());
                }
            } else if (value != null) {
                Optional.ofNullable(key.shape().read(value, place.at(name))).ifPresent(read -> entries.put(name, read));
            }
        });
        rules.forEach(rule -> rule.accept(new Fields(entries), place));
        return entries;
    }

    private void reportUnknown(String key, Place place) {
        if (refusals.containsKey(key)) {
            place.error(refusals.get(key));
        } else if (warnsOnly) {
            place.warning("This key is not known, and is ignored. " + Nearest.advice(key, keys.keySet()));
        } else {
            place.error("This key is not known. " + Nearest.advice(key, keys.keySet()));
        }
    }

    @Override
    public Map<String, Object> jsonSchema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        keys.forEach((name, key) -> {
            Map<String, Object> property = new HashMap<>(key.shape().jsonSchema());
            property.put("description", key.description());
            properties.put(name, property);
        });
        return Map.of(
                "type",
                "object",
                "properties",
                properties,
                "required",
                keys.entrySet().stream()
                        .filter(key -> key.getValue().required())
                        .map(Map.Entry::getKey)
                        .toList(),
                "additionalProperties",
                warnsOnly);
    }
}
