package io.cairn.ingest;

import org.jspecify.annotations.Nullable;

/**
 * Inclusive bounds on a cursor, as text. A bound is null if it is open, or if the cursor is masked or excluded.
 *
 * @param column the cursor's name at the source
 */
public record CursorRange(
        String column, @Nullable String from, @Nullable String to) {}
