package io.cairn.connectors.duckdb;

import io.cairn.connectors.history.QueryConventions;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How DuckDB reads the names in a query. */
final class DuckDbConventions implements QueryConventions {
    private static final List<String> SYSTEM_PREFIXES = List.of("duckdb_", "sqlite_", "pragma_", "pg_");

    @Override
    public List<String> searchPath(String database, String user) {
        return List.of("main");
    }

    /** A query finds its tables as a view in each schema of the search path would. */
    @Override
    public List<List<String>> resolve(String database, List<String> searchPath, List<String> name) {
        return Stream.concat(searchPath.stream(), Stream.of("main"))
                .map(schema -> List.of(database, schema, ""))
                .flatMap(view ->
                        new DuckDbConnector().resolveInView(view, name).stream().limit(name.size()))
                .distinct()
                .toList();
    }

    @Override
    public boolean isSystemTable(List<String> path) {
        String name = path.get(path.size() - 1).toLowerCase(Locale.ROOT);
        return QueryConventions.super.isSystemTable(path)
                || SYSTEM_PREFIXES.stream().anyMatch(name::startsWith);
    }

    @Override
    public boolean useFallsBackToSchema() {
        return true;
    }

    @Override
    public boolean failureAbortsTransaction() {
        return true;
    }
}
