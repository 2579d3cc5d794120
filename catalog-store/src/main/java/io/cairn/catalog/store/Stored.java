package io.cairn.catalog.store;

import io.cairn.core.Fqn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions between values and the forms in which the store keeps them. */
public final class Stored {
    private Stored() {}

    /** PostgreSQL cannot keep a NUL character, so both stores keep the replacement character in its place. */
    public static String text(String text) {
        return text.replace('\0', '\uFFFD');
    }

    public static @Nullable String textOrNull(@Nullable String text) {
        return text == null ? null : text(text);
    }

    public static @Nullable Instant instantOrNull(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    /** Reads what {@link Fqn#format} wrote. */
    public static List<String> names(String text) {
        return text.isEmpty() ? List.of() : Fqn.parse(text).parts();
    }
}
