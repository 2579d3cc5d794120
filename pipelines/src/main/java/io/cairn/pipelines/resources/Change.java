package io.cairn.pipelines.resources;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What applying did, or would do, to one resource.
 *
 * @param differences for an update; a secret value shows only that it changed
 */
public record Change(ResourceKind kind, String name, Action action, List<Difference> differences) {
    /** What becomes of a resource. */
    public enum Action {
        CREATED,
        UPDATED,
        UNCHANGED,
        DELETED
    }

    /** There is no {@code before} for an added field and no {@code after} for a removed one. */
    public record Difference(
            String field, @Nullable String before, @Nullable String after) {}

    static List<Difference> between(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(field -> !Objects.equals(before.get(field), after.get(field)))
                .map(field -> new Difference(field, before.get(field), after.get(field)))
                .toList();
    }
}
