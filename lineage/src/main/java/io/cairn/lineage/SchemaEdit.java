package io.cairn.lineage;

import io.cairn.lineage.migration.SchemaEdits;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A drop, a rename or a change of type.
 *
 * @param name a table's or a schema's parts as written, with their case folded
 * @param column null for an edit of the whole
 */
public record SchemaEdit(
        Kind kind, List<String> name, @Nullable String column) {
    /** What happens. */
    public enum Kind {
        DROP,
        RENAME,
        RETYPE,
        DROP_SCHEMA,
        RENAME_SCHEMA
    }

    /** The edits of one statement, in order. Empty if it is a DROP, ALTER or RENAME that cannot be read. */
    public static Optional<List<SchemaEdit>> in(String statement, Dialect dialect) {
        return SchemaEdits.in(statement, dialect);
    }
}
