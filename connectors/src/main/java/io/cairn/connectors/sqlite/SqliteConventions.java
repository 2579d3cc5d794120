package io.cairn.connectors.sqlite;

import io.cairn.connectors.history.QueryConventions;
import java.util.List;
import java.util.Locale;

/** How SQLite reads the names in a query. A file's tables have no container, and {@code main} means the file. */
final class SqliteConventions implements QueryConventions {
    @Override
    public List<List<String>> resolve(String database, List<String> searchPath, List<String> name) {
        return List.of(name.size() == 2 && name.get(0).equalsIgnoreCase("main") ? name.subList(1, 2) : name);
    }

    @Override
    public boolean isSystemTable(List<String> path) {
        String name = path.get(path.size() - 1).toLowerCase(Locale.ROOT);
        return name.startsWith("sqlite_") || name.startsWith("pragma_");
    }
}
