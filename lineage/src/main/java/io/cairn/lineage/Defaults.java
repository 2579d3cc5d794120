package io.cairn.lineage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a connection looks for tables that are not fully named. Names are exact, as the system stores them. */
public record Defaults(@Nullable String database, List<String> searchPath) {
    public static final Defaults NONE = new Defaults(null, List.of());

    public Defaults {
        searchPath = List.copyOf(searchPath);
    }

    public static Defaults of(@Nullable String database, @Nullable String schema) {
        return new Defaults(database, schema == null ? List.of() : List.of(schema));
    }

    /** Completes a name as far as possible, with the first schema of the search path. */
    public TableName qualify(TableName written) {
        return qualify(written, searchPath.isEmpty() ? null : searchPath.get(0));
    }

    /** Every name that the written one may stand for, in the order in which the system tries them. */
    public List<TableName> candidates(TableName written) {
        if (written.parts().size() > 1 || searchPath.size() < 2) {
            return List.of(qualify(written));
        }
        return searchPath.stream().map(schema -> qualify(written, schema)).toList();
    }

    private TableName qualify(TableName written, @Nullable String schema) {
        if (written.parts().size() > 2) {
            return written;
        }
        if (database != null && schema != null && written.parts().size() == 1) {
            return new TableName(List.of(database, schema, written.simpleName()));
        }
        List<String> parts = new ArrayList<>(3);
        if (database != null) {
            parts.add(database);
        }
        if (schema != null && written.parts().size() == 1) {
            parts.add(schema);
        }
        parts.addAll(written.parts());
        return new TableName(parts);
    }
}
