package io.cairn.connectors.iceberg;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The engine, catalog and namespace in which an Iceberg view's SQL was written, kept among the view's properties. */
final class ViewContext {
    static final String DIALECT = "sql dialect";
    static final String CATALOG = "default catalog";
    static final String NAMESPACE = "default namespace";

    /** Where a Spark session starts, and so what it records when all of a view's names are written in full. */
    private static final String SPARKS_OWN_CATALOG = "spark_catalog";

    private static final Set<String> KNOWN_DIALECTS = Set.of("spark", "databricks", "snowflake", "duckdb", "bigquery");

    private ViewContext() {}

    static String dialect(Map<String, String> properties) {
        String engine = properties.getOrDefault(DIALECT, "").toLowerCase(Locale.ROOT);
        return KNOWN_DIALECTS.contains(engine) ? engine : engine.matches("hive|impala|flink") ? "spark" : "ansi";
    }

    /** A name's first part may be the engine's name for this catalog. Engines store names in lower case. */
    static List<List<String>> resolve(List<String> viewPath, Map<String, String> properties, List<String> name) {
        List<List<String>> paths = new ArrayList<>();
        if (name.size() == 1) {
            String namespace = properties.get(NAMESPACE);
            paths.add(Listing.child(
                    namespace == null
                            ? viewPath.subList(0, viewPath.size() - 1)
                            : Fqn.parse(namespace).parts(),
                    name.get(0)));
        } else {
            String catalog = properties.getOrDefault(CATALOG, SPARKS_OWN_CATALOG);
            boolean mayNameCatalog = name.size() > 2;
            if (mayNameCatalog && catalog.equalsIgnoreCase(name.get(0))) {
                paths.add(name.subList(1, name.size()));
            }
            paths.add(name);
            if (mayNameCatalog && catalog.equals(SPARKS_OWN_CATALOG)) {
                paths.add(name.subList(1, name.size()));
            }
        }
        Stream<List<String>> lowerCase = paths.stream()
                .map(path -> path.stream()
                        .map(part -> NameCase.LOWER.fold(part, false))
                        .toList());
        return Stream.concat(paths.stream(), lowerCase).distinct().toList();
    }
}
