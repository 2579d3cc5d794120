package io.cairn.core.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A primary, unique or foreign key.
 *
 * @param referencedPath for a foreign key, the other dataset's path under the same source; else empty
 */
public record KeyDefinition(
        Kind kind,
        @Nullable String name,
        List<String> columns,
        List<String> referencedPath,
        List<String> referencedColumns) {

    /** What a key promises. */
    public enum Kind {
        PRIMARY,
        UNIQUE,
        FOREIGN
    }

    public KeyDefinition {
        columns = List.copyOf(columns);
        referencedPath = List.copyOf(referencedPath);
        referencedColumns = List.copyOf(referencedColumns);
    }

    public static KeyDefinition primary(@Nullable String name, List<String> columns) {
        return new KeyDefinition(Kind.PRIMARY, name, columns, List.of(), List.of());
    }

    public static KeyDefinition unique(@Nullable String name, List<String> columns) {
        return new KeyDefinition(Kind.UNIQUE, name, columns, List.of(), List.of());
    }

    public static KeyDefinition foreign(
            @Nullable String name, List<String> columns, List<String> referencedPath, List<String> referencedColumns) {
        return new KeyDefinition(Kind.FOREIGN, name, columns, referencedPath, referencedColumns);
    }
}
