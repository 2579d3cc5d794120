package io.cairn.catalog.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dataset's columns over a stretch of time, and how they differ from the version before; the first has no changes. */
public record SchemaVersion(int version, Instant createdAt, List<Entry> columns, List<Change> changes) {
    /** A column as it then was. A nested field's name is dotted. */
    public record Entry(long columnId, String name, String nativeType, boolean nullable) {}

    /** One difference. There is no {@code before} for an added column and no {@code after} for a removed one. */
    public record Change(
            ChangeKind kind,
            String column,
            @Nullable String before,
            @Nullable String after) {}

    /** The ways in which a column can differ. */
    public enum ChangeKind {
        ADDED,
        REMOVED,
        RENAMED,
        TYPE_CHANGED,
        NULLABILITY_CHANGED,
        MOVED
    }
}
