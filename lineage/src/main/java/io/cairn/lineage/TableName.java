package io.cairn.lineage;

import java.util.List;

/** The name of a table or view, outermost part first. A part may hold a dot. */
public record TableName(List<String> parts) {
    public TableName {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("A table name needs at least one part");
        }
    }

    public static TableName of(String... parts) {
        return new TableName(List.of(parts));
    }

    /** The last part. */
    public String simpleName() {
        return parts.get(parts.size() - 1);
    }

    /** The parts joined by dots, unquoted. */
    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
