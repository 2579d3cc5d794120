package io.cairn.ingest;

import io.cairn.core.schema.LogicalType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a target's columns.
 *
 * @param table the path of the target or of a child table
 * @param before null for a column that is new
 * @param after null for a dropped one
 */
public record SchemaChange(
        List<String> table,
        String column,
        Kind kind,
        @Nullable LogicalType before,
        @Nullable LogicalType after) {
    /** What happens to the column. */
    public enum Kind {
        /** It comes with a new table. */
        CREATED,
        ADDED,
        WIDENED,
        /** The last load filled it and this one does not. It stays, and is null in the rows written. */
        DROPPED
    }
}
